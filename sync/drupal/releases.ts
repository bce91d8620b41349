import type { YamlNode } from './format/yaml/node.ts';

/** The releases of Drupal's `ai_context` module whose files differ, oldest first. `beta5` stands for later ones too. */
const RELEASES = ['alpha', 'early', 'beta2', 'beta3', 'beta4', 'beta5'] as const;
export type Release = (typeof RELEASES)[number];

/** Alpha is import only. */
export type TargetRelease = Exclude<Release, 'alpha'>;
export const TARGET_RELEASES = RELEASES.filter((release): release is TargetRelease => release !== 'alpha');

export const since = (release: Release, first: Release): boolean =>
  RELEASES.indexOf(release) >= RELEASES.indexOf(first);

export const newest = (releases: ReadonlySet<Release | undefined>): Release | undefined =>
  RELEASES.findLast((release) => releases.has(release));

/** Beta4 shows itself by a key that it lacks, which says nothing in a few keys set by a recipe. */
export function releaseOfSettings(settings: YamlNode, isWhole: boolean): Release | undefined {
  if (settings.has('selection_mode')) return 'beta5';
  if (settings.has('max_contexts')) return 'alpha';
  if (settings.has('max_context_items')) return 'early';
  if (settings.get('provider_config').has('provider_id')) return 'beta2';
  if (settings.has('max_items')) return isWhole && !settings.has('conditional_max_parents') ? 'beta2' : 'beta3';
  return isWhole ? 'beta4' : undefined;
}

const NAMES_BEFORE_BETA4 = new Map([
  ['entity_type', 'entity_bundle'],
  ['entity_item', 'target_entity'],
]);

const SCOPE_IDS = new Map([...[...NAMES_BEFORE_BETA4].map(([id, old]) => [old, id] as const), ['roles', 'role']]);

/** Our id for a scope, whatever a release calls it. */
export const scopeIdOf = (drupalName: string): string => SCOPE_IDS.get(drupalName) ?? drupalName;

export const scopeNameIn = (release: Release, id: string): string =>
  (since(release, 'beta4') ? undefined : NAMES_BEFORE_BETA4.get(id)) ?? id;

/** The scopes that a site of this release is sure to have. */
export const scopesOfRelease = (release: Release): string[] => [
  ...['global', 'use_case', 'tag', 'language', 'site_section', 'entity_type', 'entity_item'],
  ...(since(release, 'beta5') ? ['taxonomy', 'role'] : []),
];
