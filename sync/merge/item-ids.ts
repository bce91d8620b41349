import type { Catalog } from '../../src/catalog/catalog.ts';
import { LIMITS } from '../../src/catalog/limits.ts';

/** New ids count up from the highest one. So a source's id above half the maximum is not taken, or ids could run out. */
const HIGHEST_PREFERRED_ID = LIMITS.integer / 2;

/**
 * Gives each new item an id, by UUID. An item that was deleted here gets its old id back. Any other gets its preferred
 * id if no item has ever had that, or else the next free one, in the order of the UUIDs.
 */
export function assignIds(catalog: Catalog, preferred: ReadonlyMap<string, number | undefined>): Map<string, number> {
  const referenced = catalog.references();
  const uuids = [...preferred.keys()].sort();
  const ids = new Map<string, number>();
  const taken = new Set<number>();
  for (const uuid of uuids) {
    const former = catalog.idOf(uuid);
    if (former) ids.set(uuid, former);
    const id = preferred.get(uuid) ?? 0;
    if (
      former ||
      !Number.isInteger(id) ||
      id < 1 ||
      id > HIGHEST_PREFERRED_ID ||
      catalog.ownerOf(id) ||
      taken.has(id) ||
      referenced.has(String(id))
    )
      continue;
    ids.set(uuid, id);
    taken.add(id);
  }
  const free = catalog.freeItemIds(taken);
  for (const uuid of uuids) if (!ids.has(uuid)) ids.set(uuid, free.next().value);
  return ids;
}
