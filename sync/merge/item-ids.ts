import type { Catalog } from '../../src/catalog/catalog.ts';
import { LIMITS } from '../../src/catalog/limits.ts';

/** Half of the ids are kept back, so that one huge id from Drupal cannot use up the rest. */
const HIGHEST_WISH = LIMITS.integer / 2;

/**
 * An id for each new item. One that was deleted here gets its old id back. Any other gets the one that it wishes for if
 * no item has ever had that, or else the next in the order of the UUIDs.
 */
export function assignIds(catalog: Catalog, wishes: ReadonlyMap<string, number | undefined>): Map<string, number> {
  const awaited = catalog.references();
  const uuids = [...wishes.keys()].sort();
  const ids = new Map<string, number>();
  const taken = new Set<number>();
  for (const uuid of uuids) {
    const former = catalog.idOf(uuid);
    if (former) ids.set(uuid, former);
    const id = wishes.get(uuid) ?? 0;
    if (
      former ||
      !Number.isInteger(id) ||
      id < 1 ||
      id > HIGHEST_WISH ||
      catalog.ownerOf(id) ||
      taken.has(id) ||
      awaited.has(String(id))
    )
      continue;
    ids.set(uuid, id);
    taken.add(id);
  }
  const free = catalog.freeItemIds(taken);
  for (const uuid of uuids) if (!ids.has(uuid)) ids.set(uuid, free.next().value);
  return ids;
}
