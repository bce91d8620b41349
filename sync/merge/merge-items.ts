import { CUSTOM_PATTERN } from '../../src/catalog/built-in-scopes.ts';
import type { Catalog } from '../../src/catalog/catalog.ts';
import { withEmptyTranslationsAsDrafts } from '../../src/catalog/empty-translations.ts';
import { archived, DEFAULT_FIELDS, fieldsOf, type Item } from '../../src/catalog/item.ts';
import type { ChangeSet } from '../../src/catalog/writes/change-set.ts';
import { same, valueAt, withValueAt } from '../../src/common/field-paths.ts';
import { mapValues, own } from '../../src/common/records.ts';
import type { Site } from '../drupal/adapter/site.ts';
import type { DrupalConfig } from '../drupal/format/config/read-config.ts';
import type { DrupalItem, ItemRecord } from '../drupal/format/content/read-item.ts';
import type { ItemMemory, Memory } from '../drupal/memory/memory.ts';
import type { Finding } from './changed-items.ts';
import { completeItem, isPublished, withdrawn } from './complete-item.ts';
import { assignIds } from './item-ids.ts';
import { Doubt, type Merger } from './merger.ts';
import { SET_ASIDE_HASH, type SetAside, withRestrictionsOf } from './set-aside.ts';

/** What every step of a merge works from. */
export interface MergeContext {
  catalog: Catalog;
  site: Site;
  config: DrupalConfig;
  memory: Memory;
  merger: Merger;
  setAside: SetAside;
  /** The items that were deleted here and that the merge brings back, as they last were. */
  restores?: ChangeSet;
}

export interface MergedItems {
  /** Every item that the source has, changed or not, and those that it has deleted. */
  items: Item[];
  remembered: ItemMemory[];
  /** Items that were published here until Drupal deleted or hid them. */
  removed: Item[];
}

export function mergeItems(context: MergeContext, findings: readonly Finding[]): MergedItems {
  const { catalog, site, memory, merger, setAside } = context;
  const items = new Map<string, Item>();
  for (const { uuid } of site.items) {
    const item = catalog.item(uuid);
    if (item) items.set(uuid, item);
  }
  const remembered: ItemMemory[] = [];
  const removed: Item[] = [];
  const created = new Map<string, DrupalItem>();
  const sideIds = new Map(site.sideFiles.flatMap(({ ids }) => [...ids]));
  const wishes = new Map([...sideIds].filter(([uuid]) => !catalog.item(uuid))) as Map<string, number | undefined>;

  for (const finding of findings) {
    const { found, fate } = finding;
    const known = memory.items.get(finding.link.uuid);
    const local = catalog.item(finding.link.uuid);
    const isSetAside = setAside.has(finding.link.uuid);
    if (isSetAside && !known) continue;
    const unread = found?.path === undefined ? { liveHash: SET_ASIDE_HASH } : { fileHash: SET_ASIDE_HASH };
    const link = isSetAside ? { ...finding.link, ...unread } : finding.link;
    const drupal = found?.record
      ? asRead(context, found.record, found.path, known)
      : withFate((known as ItemMemory).base, fate);
    const bornHere = known?.bornHere ?? (local !== undefined || finding.exported !== undefined);
    const next = {
      ...link,
      bornHere,
      base: drupal,
      layout: (isSetAside ? undefined : found?.record?.layout) ?? known?.layout ?? null,
    };
    if (!same(next, known)) remembered.push(next);

    if (local) {
      const merged = withEmptyTranslationsAsDrafts(mergeItem(context, finding, known, drupal, local));
      items.set(link.uuid, merged);
      if (fate && isPublished(local) && !isPublished(merged)) removed.push(merged);
    } else if (
      !known ||
      (!fate && !link.gone && !isSetAside && merger.restores({ kind: 'ITEM', subject: link.uuid }, known.base, drupal))
    ) {
      created.set(link.uuid, drupal);
      wishes.set(link.uuid, sideIds.get(link.uuid) ?? Number(link.drupalId));
    }
  }

  const ids = assignIds(catalog, wishes);
  for (const [uuid, drupal] of created) {
    const id = ids.get(uuid) as number;
    // An item that returns keeps the fields that Drupal does not have, such as its `viewRoles`.
    const fields = fieldsOf(context.restores?.items?.get(id) ?? DEFAULT_FIELDS);
    items.set(uuid, { id, uuid, ...fields, ...drupal, draft: null });
  }
  return { items: [...items.values()], remembered, removed };
}

function asRead(
  { catalog, config, setAside }: MergeContext,
  record: ItemRecord,
  path: string | undefined,
  known: ItemMemory | undefined,
): DrupalItem {
  if (known && setAside.has(record.uuid)) return withRestrictionsOf(catalog, known.base, record);
  return withEmptyTranslationsAsDrafts(completeItem(record, known, path === undefined ? {} : config.defaultScope));
}

const withFate = (base: DrupalItem, fate: Finding['fate']): DrupalItem =>
  fate ? { ...base, translations: mapValues(base.translations, withdrawn) } : base;

function mergeItem(
  context: MergeContext,
  finding: Finding,
  known: ItemMemory | undefined,
  drupal: DrupalItem,
  local: Item,
): Item {
  const base = withDoubts(context, known?.base ?? DEFAULT_FIELDS, drupal);
  // A scope that was lost in an export never overwrites one that was given here.
  const keepsScope =
    drupal.scopeUnknown && !local.scopeUnknown && Object.keys(local.scope).some((id) => !own(drupal.scope, id));
  const merged = context.merger.merge(
    { kind: 'ITEM', subject: local.uuid },
    base,
    keepsScope ? { ...drupal, scopeUnknown: false } : drupal,
    local,
  );
  if (finding.fate === 'DELETED') return archived(merged);
  // Unpublishing the whole item there also takes back the translations that only this catalog has.
  const isUnpublishedNow = known && isPublished(known.base) && !isPublished(drupal);
  return isUnpublishedNow ? { ...merged, translations: mapValues(merged.translations, withdrawn) } : merged;
}

/** The base, with a doubt where a change may be an accident. */
function withDoubts({ site, config }: MergeContext, lastRead: object, drupal: DrupalItem): object {
  let base = lastRead;
  const sections = config.scopes.get('site_section')?.sections;
  // Drupal drops a deleted role, term or section from its items, which would open an item that had no other to everyone.
  const stillExists = {
    role: (role: string) => config.roles.includes(role),
    taxonomy: (term: string) => own(site.values.get('taxonomy') ?? {}, term) !== undefined,
    site_section: (value: string) =>
      value.startsWith(CUSTOM_PATTERN) || !sections || own(sections, value) !== undefined,
  };
  for (const [id, exists] of Object.entries(stillExists)) {
    const values = valueAt(base, ['scope', id]);
    if (Array.isArray(values) && !own(drupal.scope, id) && !values.some(exists)) {
      base = withValueAt(base, ['scope', id], new Doubt('LAST_VALUE_REMOVED', values));
    }
  }
  return base;
}
