import type { Catalog } from '../../src/catalog/catalog.ts';
import { InvalidInput } from '../../src/catalog/errors.ts';
import { DEFAULT_FIELDS, type Item, isDependent } from '../../src/catalog/item.ts';
import { type ChangeSet, effectiveChanges } from '../../src/catalog/writes/change-set.ts';
import { assertIntegrity } from '../../src/catalog/writes/integrity.ts';
import { mapValues, own } from '../../src/common/records.ts';
import type { Site } from '../drupal/adapter/site.ts';
import type { DrupalItem, ItemRecord } from '../drupal/format/content/read-item.ts';
import type { Memory } from '../drupal/memory/memory.ts';
import { withdrawn } from './complete-item.ts';

/** By UUID, why each of these items cannot be taken as Drupal has it. */
export type SetAside = ReadonlyMap<string, string>;

/** Stands for the hash of an item that was set aside. It equals no real one, so every pull reads that item again. */
export const SET_ASIDE_HASH = 'set aside';

/**
 * One bad item must not keep Drupal's other changes from arriving. Only the first reading of a folder still fails on one:
 * nothing waits to be unpublished yet, and whoever gave the folder can mend the file.
 */
export const setsItemsAside = ({ covers }: Site, { links }: Memory): boolean =>
  covers?.live !== false || links.size > 0;

export function unreadableItems(site: Site, memory: Memory): SetAside {
  const problems = site.items.flatMap(({ uuid, record }) => (record?.problem ? [[uuid, record.problem] as const] : []));
  if (problems[0] && !setsItemsAside(site, memory)) throw problems[0][1];
  return new Map(problems.map(([uuid, { message }]) => [uuid, message]));
}

/**
 * The items that were read and that the catalog has no place for, such as a grandchild. Any other problem of the changes
 * is thrown. The store checks all this too, but could not say which file is at fault.
 */
export function misfits(
  catalog: Catalog,
  changes: ChangeSet,
  site: Site,
  mayBeSetAside: (uuid: string) => boolean,
): SetAside {
  let paths: Map<string, string | undefined> | undefined;
  const culprits = new Map<string, Item>();
  try {
    assertIntegrity(catalog, effectiveChanges(catalog, changes), (collection, id, path) => {
      const item = collection === 'items' ? changes.items?.get(Number(id)) : undefined;
      if (!item) return [collection, id, ...path];
      paths ??= new Map(site.items.map((found) => [found.uuid, found.path]));
      const place = `${paths.get(item.uuid) ?? item.uuid}: ${path.join('.')}`;
      if (mayBeSetAside(item.uuid)) culprits.set(place, item);
      return [place];
    });
    return new Map();
  } catch (error) {
    if (!(error instanceof InvalidInput) || culprits.size === 0) throw error;
    const after = catalog.with(changes);
    const found = error.problems.flatMap(({ path: [place], message }) => {
      const item = culprits.get(String(place));
      return item ? { item, message: `${place}: ${message}` } : [];
    });
    // A grandchild's parent is blamed for having children too, but fits once the grandchild is set aside.
    const deepest = found.filter(({ item }) => item.parent && after.item(item.parent)?.parent);
    return new Map((deepest.length > 0 ? deepest : found).map(({ item, message }) => [item.uuid, message]));
  }
}

/**
 * An item that is set aside stays as it was last read, but for the restrictions that Drupal has added. It gains no
 * audience, since its old text may not be meant for one. Where the old and the new restrictions leave nothing, or the
 * new ones cannot be read or held, it is unpublished.
 */
export function withRestrictionsOf(catalog: Catalog, base: DrupalItem, { fields, partial }: ItemRecord): DrupalItem {
  const filters = Object.entries(fields.scope).filter(([id]) => catalog.scopes.get(id)?.filter ?? true);
  const narrowed = filters.map(
    ([id, values]) => [id, own(base.scope, id)?.filter((value) => values.includes(value)) ?? values] as const,
  );
  const dependsOn = (item: DrupalItem): string | null =>
    isDependent({ ...DEFAULT_FIELDS, ...item }) ? item.parent : null;
  const isShut =
    narrowed.some(([, values]) => values.length === 0) ||
    (dependsOn(fields) !== null && dependsOn(fields) !== dependsOn(base));
  const translations = mapValues(base.translations, (translation, language) => {
    const wasAsked = partial?.languages.includes(language) ?? true;
    const status = own(fields.translations, language)?.status ?? (wasAsked ? 'ARCHIVED' : translation.status);
    if (isShut) return withdrawn(translation);
    return status === 'PUBLISHED' ? translation : { ...translation, status };
  });
  const scope = { ...base.scope, ...Object.fromEntries(narrowed.filter(([, values]) => values.length > 0)) };
  // A scope that an export lost may be one that the item has only just gained.
  const scopeUnknown = base.scopeUnknown || (fields.scopeUnknown && Object.keys(scope).length === 0);
  return { ...base, scope, scopeUnknown, translations };
}
