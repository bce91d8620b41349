import type { Agent } from '../../src/catalog/agent.ts';
import type { Catalog } from '../../src/catalog/catalog.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/catalog/settings.ts';
import { type ChangeSet, combine, effectiveChanges, put } from '../../src/catalog/writes/change-set.ts';
import type { ImportPlan } from '../../src/catalog/writes/import-report.ts';
import { applySideFiles } from '../drupal/adapter/apply-side-file.ts';
import { Resolver } from '../drupal/adapter/references.ts';
import { rememberSite } from '../drupal/adapter/remember.ts';
import type { Site } from '../drupal/adapter/site.ts';
import { isLanguage } from '../drupal/format/config/core.ts';
import { readConfig } from '../drupal/format/config/read-config.ts';
import type { Memory, MemoryUpdate } from '../drupal/memory/memory.ts';
import { storedDocument } from '../drupal/memory/stored-document.ts';
import { withPostUpdate } from '../drupal/post-update/post-update.ts';
import type { Survey } from './changed-items.ts';
import { type Conflict, SETTINGS_SUBJECT } from './conflict.ts';
import { holdBackWidening } from './hold-back.ts';
import { importNotices } from './import-notices.ts';
import { mergeAgents } from './merge-agents.ts';
import { type MergeContext, mergeItems } from './merge-items.ts';
import { mergeScopes } from './merge-scopes.ts';
import { Merger, type MergerOptions } from './merger.ts';
import { namedBySource } from './naming.ts';
import { assertKeepsMost } from './removal-guard.ts';
import { misfits, setsItemsAside, unreadableItems } from './set-aside.ts';

export interface MergeOptions extends MergerOptions, Pick<MergeContext, 'restores'> {
  /** Takes a scope that was lost in an export for none. */
  assumeUnscoped?: boolean;
  /** Goes ahead even if most items or agents are removed. */
  force?: boolean;
  postUpdate?: boolean;
}

export interface MergePlan extends ImportPlan {
  conflicts: Conflict[];
  remember: MemoryUpdate;
  /** Unchanged items that a changed section or setting bears on. With their bases too, less may be held back. */
  missingBases: string[];
}

/** What taking Drupal's changes does to a catalog. `memory.items` must hold the items that the survey found. */
export function planMerge(
  catalog: Catalog,
  site: Site,
  memory: Memory,
  survey: Survey,
  options: MergeOptions = {},
): MergePlan {
  const read = new Set(
    setsItemsAside(site, memory) ? site.items.flatMap(({ uuid, record }) => (record ? uuid : [])) : [],
  );
  // Which items do not fit shows only in the result, so the merge is repeated without them.
  for (let setAside = unreadableItems(site, memory); ; ) {
    const { plan, agents } = mergeSite({ catalog, site, memory, setAside }, survey, options);
    const more = misfits(catalog, plan.changes, site, (uuid) => read.has(uuid) && !setAside.has(uuid));
    if (more.size === 0) return withPostUpdate(catalog, plan, Boolean(options.postUpdate), agents);
    setAside = new Map([...setAside, ...more]);
  }
}

/** The plan, and the agents as the source has them. */
function mergeSite(
  given: Omit<MergeContext, 'config' | 'merger'>,
  survey: Survey,
  options: MergeOptions,
): { plan: MergePlan; agents: Pick<Agent, 'id' | 'subscriptions'>[] } {
  const { catalog, site, memory } = given;
  const config = readConfig(site, (name) => storedDocument(memory, name));
  const superseded = [
    ...[...site.config.values()].flatMap(({ path, isOurs }) => (path && !isOurs && memory.exported.get(path)) || []),
    ...survey.findings.flatMap(({ exported }) => exported ?? []),
  ];
  const merger = new Merger(memory.conflicts, superseded, options);
  const context: MergeContext = { ...given, config, merger, restores: options.restores };

  const merged = mergeItems(context, survey.findings);
  const items = options.assumeUnscoped
    ? merged.items.map((item) => (item.scopeUnknown ? { ...item, scopeUnknown: false } : item))
    : merged.items;
  const withItems = catalog.with({ items: put(items.filter((item) => item !== catalog.items.get(item.id))) });
  const resolver = new Resolver(withItems, survey, memory);
  const agents = mergeAgents({ ...context, catalog: withItems }, resolver);
  const keptAgents = [...agents.agents.values()].filter((agent): agent is Agent => agent !== null);
  const scopes = mergeScopes(context, items, keptAgents);
  const drupalSettings = settingsOf(context);
  const settings = merger.merge(
    SETTINGS_SUBJECT,
    { ...DEFAULT_SETTINGS, ...memory.site.settings },
    drupalSettings,
    catalog.settings,
  );

  resolver.assertNeverIncludesKnown(withItems.with({ agents: agents.agents }).agents.values());
  if (!options.force) assertKeepsMost(context, merged.removed, agents);

  const fromDrupal: ChangeSet = { settings, scopes: scopes.scopes, agents: agents.agents };
  const side = applySideFiles(withItems.with(fromDrupal), site.sideFiles);
  const merges = combine({ ...fromDrupal, items: put(items) }, side.changes);
  const missingBases = new Set<string>();
  const bySource = namedBySource(context, side, options, missingBases);
  const { changes, names } = holdBackWidening(context, merges, bySource);
  const after = catalog.with(effectiveChanges(catalog, changes));
  const bases = {
    settings: drupalSettings,
    scopes: [...scopes.bases],
    agents: [...agents.bases],
    bindings: [...resolver.bindings],
  };
  const plan: MergePlan = {
    changes,
    names,
    missingBases: [...missingBases],
    notices: [
      ...site.notices,
      ...config.notices,
      ...agents.notices,
      ...scopes.notices,
      ...side.notices,
      ...importNotices(context, after, merged.removed),
    ],
    conflicts: merger.conflicts,
    remember: {
      ...rememberSite(context, bases),
      items: merged.remembered,
      superseded: superseded.map(({ path }) => path),
    },
  };
  return { plan, agents: [...config.agents].map(([id, agent]) => ({ ...agent, id })) };
}

/** Without language config, the site's languages are taken to be those that its items have. */
function settingsOf({ config, memory, site }: MergeContext): Partial<Settings> {
  const known = { ...memory.site.settings, ...config.settings };
  if (config.settings.languages) return known;
  const languages = new Set([...(known.languages ?? []), known.defaultLanguage ?? DEFAULT_SETTINGS.defaultLanguage]);
  for (const { record } of site.items)
    for (const language of Object.keys((!record?.problem && record?.fields.translations) || {}).filter(isLanguage))
      languages.add(language);
  return { ...known, languages: [...languages].sort() };
}
