import type { YamlNode } from './yaml/node.ts';

/** What a release of Drupal's `ai_context` module can store, and under which names. */
export interface Abilities {
  /** Items are content entities. Otherwise they are config objects, which Scopewise reads and never writes. */
  itemEntities: boolean;
  /** Who may view context depends on the roles' permissions. */
  viewPermission: boolean;
  /** The fields of an item besides its wording and status. */
  itemFields: readonly string[];
  /** An item has a bundle, and its texts have a format. */
  bundleAndFormat: boolean;
  /** Drupal can export an item's scope to a file and import it from one. */
  scopeInFiles: boolean;
  /** The scopes that every site has. */
  scopes: readonly string[];
  /** By our id, the scopes that have another name. */
  scopeNames: Readonly<Record<string, string>>;
  scopeWeights: boolean;
  /** The config object that lists the agents, and the shape of its rows. */
  agentRows: 'POOLS' | 'CONTEXT_ITEMS' | 'AGENTS' | 'CONSUMERS';
  /** The key of an agent's `push`. */
  pushKey: string | null;
  /** The site has a selection mode, and Relevant is one of them. Otherwise the site acts as in Minimal mode. */
  selectionModes: boolean;
  /** The key of the site's `maxItems`. */
  maxItemsKey: string | null;
  conditionalMaxParents: boolean;
  /** The settings have `provider_config.provider_id`. */
  providerId: boolean;
}

const alpha: Abilities = {
  itemEntities: false,
  viewPermission: false,
  itemFields: [],
  bundleAndFormat: false,
  scopeInFiles: false,
  scopes: [],
  scopeNames: {},
  scopeWeights: false,
  agentRows: 'POOLS',
  pushKey: null,
  selectionModes: false,
  maxItemsKey: null,
  conditionalMaxParents: false,
  providerId: false,
};
const early: Abilities = {
  ...alpha,
  itemEntities: true,
  viewPermission: true,
  itemFields: ['parent', 'subcontext_type', 'scope', 'target_entities'],
  bundleAndFormat: true,
  scopes: ['global', 'use_case', 'tag', 'language', 'site_section', 'entity_type', 'entity_item'],
  scopeNames: { entity_type: 'entity_bundle', entity_item: 'target_entity' },
  agentRows: 'CONTEXT_ITEMS',
  maxItemsKey: 'max_context_items',
};
const beta2: Abilities = { ...early, agentRows: 'AGENTS', maxItemsKey: 'max_items', providerId: true };
const beta3: Abilities = { ...beta2, bundleAndFormat: false, conditionalMaxParents: true, providerId: false };
const beta4: Abilities = {
  ...beta3,
  itemFields: ['parent', 'subcontext_type', 'scope', 'priority', 'inherit_parent_scope', 'entity_items'],
  scopeNames: {},
  pushKey: 'allow_context_injection',
  maxItemsKey: null,
};
const beta5: Abilities = {
  ...beta4,
  scopeInFiles: true,
  scopes: [...beta4.scopes, 'taxonomy', 'role'],
  scopeWeights: true,
  agentRows: 'CONSUMERS',
  pushKey: 'push_enabled',
  selectionModes: true,
};

/** The releases whose files differ, oldest first. The last stands for all later ones too. */
export const RELEASES = { alpha, early, beta2, beta3, beta4, beta5 } as const;
export type Release = keyof typeof RELEASES;
const NAMES = Object.keys(RELEASES) as Release[];

/** A release that an export or a push can write for. */
export type TargetRelease = Exclude<Release, 'alpha'>;
export const isTarget = (release: Release): release is TargetRelease => RELEASES[release].itemEntities;
export const TARGET_RELEASES = NAMES.filter(isTarget);

/** The oldest release that passes a test. */
export const firstRelease = (test: (abilities: Abilities) => boolean): Release =>
  NAMES.find((release) => test(RELEASES[release])) as Release;

/** The release whose items are config objects. */
export const CONFIG_ITEMS_RELEASE = firstRelease(({ itemEntities }) => !itemEntities);

export const newest = (releases: ReadonlySet<Release | undefined>): Release | undefined =>
  NAMES.findLast((release) => releases.has(release));

/**
 * Recognises the release from `ai_context.settings`. Some show only in a key that they lack, which proves nothing
 * unless the object `isWhole`: a recipe sets only a few keys.
 */
export function releaseOfSettings(settings: YamlNode, isWhole: boolean): Release | undefined {
  if (settings.has('selection_mode')) return 'beta5';
  if (settings.has('max_contexts')) return 'alpha';
  if (settings.has('max_context_items')) return 'early';
  if (settings.get('provider_config').has('provider_id')) return 'beta2';
  if (settings.has('max_items')) return isWhole && !settings.has('conditional_max_parents') ? 'beta2' : 'beta3';
  return isWhole ? 'beta4' : undefined;
}

/** The oldest release that could have written an item's file. */
export function releaseOfItem(meta: YamlNode, original: YamlNode): Release {
  if (original.get('scope').list()[0]?.has('scope_id')) return 'beta5';
  if (['priority', 'token_count', 'inherit_parent_scope'].some((field) => original.has(field))) return 'beta4';
  if (!meta.has('bundle')) return 'beta3';
  return original.has('is_global') ? 'early' : 'beta2';
}

const SCOPE_IDS = new Map([
  ...Object.values(RELEASES).flatMap(({ scopeNames }) =>
    Object.entries(scopeNames).map(([id, name]) => [name, id] as const),
  ),
  ['roles', 'role'],
]);

/** Our id for a scope, whatever a release calls it. */
export const scopeIdOf = (drupalName: string): string => SCOPE_IDS.get(drupalName) ?? drupalName;
