import type { Catalog } from '../../src/catalog/catalog.ts';
import type { Notice } from '../../src/catalog/import-report.ts';
import type { Item } from '../../src/catalog/item.ts';
import { agentsConfigName, writeConfig } from '../config/write-config.ts';
import { leftOutNotices, lostRestrictions, MISSING_PARENT, viewRolesNotices } from '../lost-restrictions.ts';
import { configEdits } from '../merge/bases.ts';
import { isPublished } from '../merge/complete-item.ts';
import { describeSubjects } from '../merge/conflict.ts';
import { nameOf, nameOfReference, noticeAbout } from '../notices.ts';
import type { Site } from '../site.ts';
import type { Target } from '../target.ts';
import { writeYaml } from '../yaml/write.ts';
import { type ItemChange, itemChange } from './item-change.ts';

export interface ItemPush extends ItemChange {
  item: Item;
  /** What the site must still have. Null for a new item. */
  hash: string | null;
}

export interface ConfigPush {
  name: string;
  hash: string | null;
  yaml: string;
  /** For people: the fields that differ. */
  fields: string[];
}

export interface PushPlan {
  items: ItemPush[];
  config: ConfigPush[];
  /** What stands in the config for each new item's id, with the item's UUID. */
  placeholders: Map<string, string>;
  /** How many items and config objects changed on the site since the last pull, or are in conflict. */
  refused: number;
  notices: Notice[];
}

/** What would make `site`, as it is now, have the catalog's changes. It deletes nothing. */
export function planPush(catalog: Catalog, target: Target, site: Site): PushPlan {
  const { memory } = target;
  const onSite = new Map(site.items.map((found) => [found.uuid, found]));
  const disputed = (kind: string, subject: string): boolean =>
    memory.conflicts.some((conflict) => conflict.kind === kind && conflict.subject === subject);
  const disputedItems = new Set(memory.conflicts.map(({ subject }) => subject));
  const isCurrent = (name: string): boolean =>
    (site.config.get(name)?.hash ?? null) === (memory.config.get(name)?.liveHash ?? null);
  const [stale, drafted, foreign]: [string[], string[], string[]] = [[], [], []];

  const candidates = catalog.itemsById().flatMap((item): ItemPush[] => {
    const [known, found] = [memory.items.get(item.uuid), onSite.get(item.uuid)];
    const wasOnSite = known !== undefined && known.drupalId !== null && !known.gone;
    if (
      !found &&
      !wasOnSite &&
      !isPublished(item) &&
      (known?.gone || item.translations[item.language]?.status === 'ARCHIVED')
    )
      return [];
    const change = itemChange(item, found || wasOnSite ? known?.base : undefined, target);
    if (!change || disputedItems.has(item.uuid)) return [];
    const isStale = found ? found.hash !== known?.liveHash : wasOnSite;
    const isForeign = change.translations.some(({ language }) => !site.schema?.languages.includes(language));
    const refusal = isStale ? stale : found?.hasPendingDraft ? drafted : isForeign && foreign;
    if (refusal) refusal.push(nameOf(item));
    return refusal ? [] : [{ item, hash: found?.hash ?? null, ...change }];
  });

  const lost = lostRestrictions(catalog, target, {
    isInDrupal: (uuid) => onSite.has(uuid),
    holdsNeverInclude: (uuid, agent) =>
      onSite.has(uuid) || (isCurrent(agentsConfigName(target)) && !disputed('AGENT', agent)),
  });
  const sent = new Set(candidates.map(({ item }) => item.uuid).filter((uuid) => !lost.has(uuid)));
  for (const { item, shared } of candidates) {
    if (item.parent && shared.has('parent') && !onSite.has(item.parent) && !sent.has(item.parent))
      lost.set(item.uuid, MISSING_PARENT);
  }
  // A parent must be there before its child.
  const items = candidates
    .filter(({ item }) => !lost.has(item.uuid))
    .sort((a, b) => Number(a.item.parent !== null) - Number(b.item.parent !== null));

  const { config, placeholders, unnamed } = planConfig(catalog, target, items);
  stale.push(...config.filter(({ name }) => !isCurrent(name)).map(({ name }) => name));
  const inConflict = describeSubjects(catalog, memory.conflicts);
  return {
    items,
    config: config.filter(({ name }) => isCurrent(name)),
    placeholders,
    refused: stale.length + drafted.length + foreign.length + inConflict.length,
    notices: [
      ...noticeAbout(
        stale,
        'CHANGED_ON_SITE',
        'These changed on the site since the last pull, so they are refused',
        'Run "scopewise sync", then push again.',
      ),
      ...noticeAbout(
        drafted,
        'PENDING_DRAFT',
        'The site has a newer draft of these items, which a push would bury, so they are refused',
        'Publish or discard the draft in Drupal, sync, and push again.',
      ),
      ...noticeAbout(
        foreign,
        'LANGUAGE_MISSING',
        'These items have a language that the site lacks, so they are refused',
        'Add the language in Drupal.',
      ),
      ...noticeAbout(
        inConflict,
        'IN_CONFLICT',
        'These are in conflict, so they are refused',
        'See "scopewise sync status", resolve them, and push again.',
      ),
      ...leftOutNotices(
        catalog,
        new Map(candidates.flatMap(({ item: { uuid } }) => (lost.has(uuid) ? [[uuid, lost.get(uuid) as string]] : []))),
      ),
      ...noticeAbout(
        unnamed,
        'REFERENCE_SKIPPED',
        'Agents name items that the site does not have, and their rows leave these out',
        'Push the items first.',
      ),
      ...viewRolesNotices(catalog, target),
    ],
  };
}

function planConfig(
  catalog: Catalog,
  target: Target,
  items: readonly ItemPush[],
): Pick<PushPlan, 'config' | 'placeholders'> & { unnamed: string[] } {
  const { memory } = target;
  const created = new Set(items.filter(({ hash }) => hash === null).map(({ item }) => item.uuid));
  const placeholders = new Map<string, string>();
  const unnamed = new Set<string>();
  const nameItem = (reference: string): string | undefined => {
    const awaitsId = created.has(reference) && !target.namesByUuid;
    const name = awaitsId ? `new-item:${reference}` : target.itemName(reference);
    if (awaitsId) placeholders.set(name as string, reference);
    if (!name) unnamed.add(nameOfReference(catalog, reference));
    return name;
  };
  const config = writeConfig(catalog, target, nameItem, false).flatMap(({ name, tree, stored, subjects }) => {
    const yaml = writeYaml(tree);
    const edits = subjects.flatMap((subject) => configEdits(catalog, memory.site, subject));
    const fields = edits.map(({ kind, subject, path }) => [...(kind === 'AGENT' ? [subject] : []), ...path].join('.'));
    const differs = stored ? yaml !== writeYaml(stored.tree ?? null) : edits.length > 0;
    return differs ? [{ name, hash: memory.config.get(name)?.liveHash ?? null, yaml, fields }] : [];
  });
  return { config, placeholders, unnamed: [...unnamed] };
}
