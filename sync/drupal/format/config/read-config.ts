import { label, type ScopeValues } from '../../../../src/catalog/primitives.ts';
import type { Settings } from '../../../../src/catalog/settings.ts';
import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { patched } from '../../../../src/common/records.ts';
import { capitalized, notice, noticeAbout, quote } from '../../../notices.ts';
import type { SourceAgent, SourceScope } from '../../../state/fields.ts';
import { CONFIG_ITEMS_RELEASE, firstRelease, RELEASES, type Release, releaseOfSettings } from '../releases.ts';
import { readScopeId } from '../scope-values.ts';
import type { YamlNode } from '../yaml/node.ts';
import { agentRows, readAgent, readLabelReference, readReference } from './agents.ts';
import { AppliedRecipes } from './apply-recipes.ts';
import { readPools } from './config-items.ts';
import type { SiteConfig } from './config-object.ts';
import { readCoreSettings } from './core.ts';
import { flagKey, type OnUnusable, readKeys } from './keys.ts';
import {
  AGENT_LABEL,
  AGENT_POOLS,
  AGENTS,
  CONFIG_ITEM,
  CONSUMER_TYPE,
  CONSUMERS,
  ROLE,
  SCOPE_SETTINGS,
  SETTINGS,
  under,
} from './names.ts';
import { type Lookup, overriddenNames, overrideNotices, toRemember, withOverrides } from './overrides.ts';
import { defaultScopeOf } from './recipes.ts';
import { viewRolesOf } from './roles.ts';
import { readScopeSettings } from './scopes.ts';
import { SETTINGS_KEYS } from './settings.ts';

/**
 * What a site's config says, overrides included, in the catalog's terms. Whatever the config does not mention is left
 * out.
 */
export interface DrupalConfig {
  release: Release | undefined;
  settings: Partial<Settings>;
  scopes: Map<string, SourceScope>;
  agents: Map<string, SourceAgent>;
  /** Whether an agent that is missing has been deleted. A recipe names only the agents that it changes. */
  hasAllAgents: boolean;
  defaultScope: ScopeValues;
  roles: string[];
  /** The roles that may view context, as a whole site last showed them, without any recipe's changes. */
  siteViewRoles: readonly string[] | undefined;
  /**
   * The config objects after the recipes' actions. Those that we write back have their stored values, and the others
   * the values in use.
   */
  documents: Map<string, YamlNode>;
  notices: Notice[];
}

/** `remembered` gives an object from an earlier import, for a recipe's action to build on. */
export function readConfig(
  site: SiteConfig,
  remembered: Lookup = () => undefined,
  siteViewRoles?: readonly string[],
): DrupalConfig {
  const objects = [...site.config].filter(([, { isOurs }]) => !isOurs);
  const rememberedInUse = withOverrides(remembered);
  const stored = new AppliedRecipes(site, new Map(objects.map(([name, { document }]) => [name, document])), remembered)
    .documents;
  const { documents, agentUpdates, roles, decidesViewRoles, showsSiteRoles, notices } = new AppliedRecipes(
    site,
    new Map(objects.map(([name, { document, effective }]) => [name, effective ?? document])),
    rememberedInUse,
    siteViewRoles,
  );
  const isWhole = (name: string): boolean => site.config.has(name) && !site.config.get(name)?.isOurs;
  const settings = documents.get(SETTINGS);
  const list = listOf(documents, rememberedInUse);
  const storedSettings = stored.get(SETTINGS);
  const pools = documents.get(AGENT_POOLS);
  // A file that was cut short must not read as one whose agents were all deleted.
  const listed = list ?? pools?.get('agents');
  if (listed && listed.tree === undefined) listed.fail('This is missing.');
  const release = documents.has(CONSUMERS)
    ? firstRelease(({ agentRows }) => agentRows === 'CONSUMERS')
    : ((storedSettings && releaseOfSettings(storedSettings, isWhole(SETTINGS))) ??
      (pools && !list ? CONFIG_ITEMS_RELEASE : undefined));

  const agents = pools && !list ? readPools(pools) : new Map<string, SourceAgent>();
  const isTypeOff = (type: string): boolean => {
    // A source that has the whole list of consumers has all of their types' settings too, so none is taken from an
    // earlier import.
    const document =
      documents.get(CONSUMER_TYPE + type) ?? (isWhole(CONSUMERS) ? undefined : rememberedInUse(CONSUMER_TYPE + type));
    return document !== undefined && readKeys({ enabled: flagKey('enabled') }, document).enabled === false;
  };
  const unusable: Notice[] = [];
  // Whoever gave a file can mend it. On a live site, a bad limit must not keep new restrictions from arriving.
  const isLive = site.recipes.length === 0 && objects.every(([, { path }]) => path === undefined);
  const onUnusable: OnUnusable = (error) => {
    if (!isLive) throw error;
    unusable.push(
      notice('LIMIT_IGNORED', `A limit is ignored. ${error.message}`, 'Correct it in Drupal, or in settings.php.'),
    );
  };
  const withContextItems: string[] = [];
  for (const rows of [...(list ? [list] : []), ...agentUpdates]) {
    for (const [id, { row, type }] of agentRows(rows)) {
      const agent = readAgent(row, rows === list ? readReference : readLabelReference, type, onUnusable);
      agents.set(id, isTypeOff(type) ? { ...agent, push: false } : agent);
      if (row.get('context_items').list().length > 0) withContextItems.push(quote(id));
    }
  }
  for (const [id, agent] of agents) {
    agents.set(
      id,
      patched(agent, {
        label: documents
          .get(AGENT_LABEL + id)
          ?.get('label')
          .optional()
          ?.text(label),
      }),
    );
  }

  const actsAsMinimal = release
    ? !RELEASES[release].selectionModes
    : agents.size > 0 && list?.path.at(-1) !== 'consumers';
  const checksPermission = release ? RELEASES[release].viewPermission : under(documents, CONFIG_ITEM).length === 0;
  return {
    release,
    settings: patched<Partial<Settings>>(
      {
        ...(actsAsMinimal && { mode: 'MINIMAL' }),
        ...(isWhole(SETTINGS) && { maxItems: null }),
        ...(decidesViewRoles && { viewRoles: checksPermission ? viewRolesOf(roles) : null }),
        ...(settings && readKeys(SETTINGS_KEYS, settings, onUnusable)),
      },
      readCoreSettings(documents),
    ),
    scopes: new Map(
      under(documents, SCOPE_SETTINGS).map(([name, document]) => {
        const id = readScopeId(name, document);
        return [id, readScopeSettings(id, document)];
      }),
    ),
    agents,
    hasAllAgents: [AGENTS, CONSUMERS, AGENT_POOLS].some(isWhole),
    defaultScope: defaultScopeOf(site.recipes),
    roles: under(documents, ROLE).map(([id]) => id),
    siteViewRoles: showsSiteRoles ? viewRolesOf(roles) : siteViewRoles,
    documents: toRemember(stored, documents, remembered),
    notices: [
      ...notices,
      ...unusable,
      ...overrideNotices(site.config, overriddenNames(stored, documents), remembered),
      ...noticeAbout(
        withContextItems,
        'NOT_CARRIED_OVER',
        'The early key context_items is not carried over for these agents',
        'Give those items a tag, and subscribe the agent to it.',
      ),
      ...(settings?.has('max_contexts')
        ? [
            notice(
              'NOT_CARRIED_OVER',
              `${capitalized(CONFIG_ITEMS_RELEASE)}'s max_contexts is not carried over.`,
              'To limit the number of items, set maxItems.',
            ),
          ]
        : []),
    ],
  };
}

/**
 * Finds the module's list of agents or consumers. If only a consumer type's settings were read, the list of an earlier
 * import is used, since switching a type on or off changes its consumers.
 */
function listOf(documents: ReadonlyMap<string, YamlNode>, remembered: Lookup): YamlNode | undefined {
  const consumers =
    documents.get(CONSUMERS) ?? (under(documents, CONSUMER_TYPE).length > 0 ? remembered(CONSUMERS) : undefined);
  return consumers?.get('consumers') ?? documents.get(AGENTS)?.get('agents');
}
