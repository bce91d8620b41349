import { posix } from 'node:path';
import type { Notice } from '../../src/catalog/import-report.ts';
import { label, type ScopeValues } from '../../src/catalog/primitives.ts';
import { patched } from '../../src/catalog/records.ts';
import type { Settings } from '../../src/catalog/settings.ts';
import { notice, noticeAbout, quote } from '../notices.ts';
import { type Release, releaseOfSettings } from '../releases.ts';
import { readScopeId } from '../scope-values.ts';
import type { Site } from '../site.ts';
import type { Cursor } from '../yaml/cursor.ts';
import { agentRows, type DrupalAgent, readAgent, readLabelReference } from './agents.ts';
import { readPools } from './alpha.ts';
import { readCoreSettings } from './core.ts';
import { readKeys } from './keys.ts';
import { AGENT_LABEL, AGENTS, ALPHA_POOLS, CONSUMERS, isKept, ROLE, SCOPE_SETTINGS, SETTINGS, under } from './names.ts';
import { type Action, actionsOf, DEFAULT_SCOPE_ACTION, defaultScopeOf, updateConfig } from './recipes.ts';
import { type DrupalScope, readScopeSettings } from './scopes.ts';
import { SETTINGS_KEYS } from './settings.ts';

/** What a site's config says, in our words. Whatever it is silent on is left out. */
export interface DrupalConfig {
  release: Release | undefined;
  settings: Partial<Settings>;
  scopes: Map<string, DrupalScope>;
  agents: Map<string, DrupalAgent>;
  /** Whether an agent that is missing has been deleted. A recipe names only the agents that it changes. */
  hasAllAgents: boolean;
  defaultScope: ScopeValues;
  roles: string[];
  /** The config objects, after the recipes' actions. */
  documents: Map<string, Cursor>;
  notices: Notice[];
}

/** `stored` gives an object from an earlier import, for a recipe's action to build on. */
export function readConfig(
  site: Pick<Site, 'config' | 'recipes'>,
  stored: (name: string) => Cursor | undefined = () => undefined,
): DrupalConfig {
  const { documents, agentUpdates, notices } = applyRecipes(site, stored);
  const isWhole = (name: string): boolean => site.config.has(name) && !site.config.get(name)?.isOurs;
  const settings = documents.get(SETTINGS);
  const list = documents.get(CONSUMERS)?.get('consumers') ?? documents.get(AGENTS)?.get('agents');
  const pools = documents.get(ALPHA_POOLS);
  // A file that was cut short must not read as one whose agents were all deleted.
  const listed = list ?? pools?.get('agents');
  if (listed && listed.tree === undefined) listed.fail('This is missing.');
  const release = documents.has(CONSUMERS)
    ? 'beta5'
    : ((settings && releaseOfSettings(settings, isWhole(SETTINGS))) ?? (pools && !list ? 'alpha' : undefined));

  const agents = pools && !list ? readPools(pools) : new Map<string, DrupalAgent>();
  const withContextItems: string[] = [];
  for (const rows of [...(list ? [list] : []), ...agentUpdates]) {
    for (const [id, { row }] of agentRows(rows)) {
      agents.set(id, rows === list ? readAgent(row) : readAgent(row, readLabelReference));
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

  const isBeforeBeta5 = release ? release !== 'beta5' : agents.size > 0;
  return {
    release,
    settings: patched<Partial<Settings>>(
      {
        ...(isBeforeBeta5 && { mode: 'MINIMAL' }),
        ...(isWhole(SETTINGS) && { maxItems: null }),
        ...(settings && readKeys(SETTINGS_KEYS, settings)),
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
    hasAllAgents: [AGENTS, CONSUMERS, ALPHA_POOLS].some(isWhole),
    defaultScope: defaultScopeOf(site.recipes),
    roles: under(documents, ROLE).map(([id]) => id),
    documents,
    notices: [
      ...notices,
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
              "Alpha's max_contexts is not carried over.",
              'To limit the number of items, set maxItems.',
            ),
          ]
        : []),
    ],
  };
}

function applyRecipes(
  site: Pick<Site, 'config' | 'recipes'>,
  stored: (name: string) => Cursor | undefined,
): { documents: Map<string, Cursor>; agentUpdates: Cursor[]; notices: Notice[] } {
  const documents = new Map(
    [...site.config].filter(([, { isOurs }]) => !isOurs).map(([name, { document }]) => [name, document]),
  );
  const recipePaths = new Set(site.recipes.map(({ path }) => path));
  const isExported = (name: string): boolean => {
    const path = site.config.get(name)?.path;
    return path !== undefined && !recipePaths.has(posix.join(path, '../../recipe.yml'));
  };
  const agentUpdates: Cursor[] = [];
  const notices: Notice[] = [];
  const skip = ({ recipe, name, target }: Action, why: string, fix: string): void => {
    notices.push(
      notice('ACTION_NOT_APPLIED', `${recipe}: the action ${name} on ${target} was not applied: ${why}.`, fix),
    );
  };

  for (const action of actionsOf(site.recipes)) {
    const { name, target, argument } = action;
    const isUpdate = /^simple_?config_?update$/i.test(name) && isKept(target);
    const isAgentUpdate = name === 'aiContextAgentsUpdate' && target === AGENTS;
    if (name === DEFAULT_SCOPE_ACTION && target.startsWith(SCOPE_SETTINGS)) continue;
    if (!isUpdate && !isAgentUpdate)
      skip(
        action,
        'it is not known here',
        'Apply the recipe in Drupal, then import its config export or sync through Drush.',
      );
    else if (site.config.get(target)?.isOurs) continue;
    else if (isExported(target) || (isAgentUpdate && isExported(CONSUMERS))) {
      skip(
        action,
        "the site's config export has that object, and shows it as it is now",
        "To import the recipe's version, import the recipe's folder alone.",
      );
    } else if (isAgentUpdate) agentUpdates.push(Array.isArray(argument.tree) ? argument : argument.get('agents'));
    else documents.set(target, updateConfig(documents.get(target) ?? stored(target), argument));
  }
  return { documents, agentUpdates, notices };
}
