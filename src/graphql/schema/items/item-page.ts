import type { Item } from '../../../catalog/item.ts';
import { memoize } from '../../../common/memoize.ts';
import type { Entry } from '../../../selection/snapshot/entry.ts';
import { type ItemSet, members } from '../../../selection/snapshot/item-set.ts';
import type { Column, Order } from '../../../selection/snapshot/order.ts';
import type { Snapshot } from '../../../selection/snapshot/snapshot.ts';
import { numericCursor, type Page, type PageArgs, pageSize, pageType } from '../../paging.ts';
import { ItemType, type ItemView } from './item.ts';

export const ItemPage = pageType(ItemType);

const ID: Column = ({ item }) => item.id;
const idsOf = memoize((order: Order) => order.column(ID));

/**
 * A page of items in order of id. The cursor is an id too, so an edit between two pages makes no item be skipped or
 * repeated.
 */
export function pageOfItems(snapshot: Snapshot, items: ItemSet, args: PageArgs): Page<ItemView> {
  const [after, size] = [numericCursor(args) ?? 0, pageSize(args)];
  const ids: number[] = [];
  const idByRank = idsOf(snapshot.order);
  for (const rank of members(items)) ids.push(idByRank[rank] as number);
  const later = new Int32Array(ids.filter((id) => id > after)).sort();
  const nodes = Array.from(later.subarray(0, size), (id) => ({ snapshot, entry: snapshot.order.entry(id) as Entry }));
  return {
    nodes,
    hasNextPage: later.length > size,
    endCursor: nodes.at(-1)?.entry.item.id.toString() ?? null,
    totalCount: () => ids.length,
  };
}

/** A page of the given items, without any that are not in the snapshot. */
export const pageOfListed = (snapshot: Snapshot, items: readonly Item[], args: PageArgs): Page<ItemView> =>
  pageOfItems(snapshot, snapshot.setOf(items.flatMap(({ uuid }) => snapshot.entry(uuid) ?? [])), args);
