import { findItems } from '../../access/find-items.ts';
import { memoize } from '../../selection/memoize.ts';
import { setOf } from '../../selection/snapshot/bit-sets.ts';
import type { Entry } from '../../selection/snapshot/entry.ts';
import { has, type ItemSet, members } from '../../selection/snapshot/item-set.ts';
import type { Column, Order } from '../../selection/snapshot/order.ts';
import type { Snapshot } from '../../selection/snapshot/snapshot.ts';
import { inPages } from '../../store/pages.ts';
import { ANY_KEY } from '../access.ts';
import { builder } from '../builder.ts';
import { numericCursor, type Page, type PageArgs, pageArgs, pageSize, pageType } from '../paging.ts';
import { StatusEnum } from './enums.ts';
import { ItemType, type ItemView } from './item.ts';
import { ScopeValuesInput } from './scope-values.ts';

export const ItemPage = pageType(ItemType);

const ID: Column = ({ item }) => item.id;
const idsOf = memoize((order: Order) => order.column(ID));

/** By id, and the cursor is an id, so that paging skips and repeats nothing while the catalog is edited. */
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

/** Reads a set that is slow to read, in pages between which selects go on. */
async function scan({ order: { size } }: Snapshot, items: ItemSet): Promise<ItemSet> {
  const found: number[] = [];
  await inPages([...Array(size).keys()], (ranks) => found.push(...ranks.filter((rank) => has(items, rank))), 1_000);
  return setOf(found, size);
}

const ItemFilterInput = builder.inputType('ItemFilter', {
  description: 'An item must pass every part that is given.',
  fields: (t) => ({
    scopeValues: t.field({
      type: [ScopeValuesInput],
      description: 'In each scope, it includes one of these values; with no values, any.',
    }),
    status: t.field({
      type: StatusEnum,
      description: 'It has a translation in this state, in `language` if that is given.',
    }),
    language: t.string({ description: 'It has a translation in this language.' }),
    parent: t.id({ description: 'It is a child of this item.' }),
    topLevel: t.boolean({ description: 'Whether it has no parent.' }),
    hasDraft: t.boolean({ description: 'Whether it has unpublished edits.' }),
    text: t.string({
      description: 'Its id, or words that all stand in the label, purpose or content of one translation.',
    }),
  }),
});

builder.queryField('items', (t) =>
  t.field({
    type: ItemPage,
    extensions: ANY_KEY,
    description: 'The items that the key may see, by id.',
    args: { filter: t.arg({ type: ItemFilterInput, description: 'Which items.' }), ...pageArgs },
    async resolve(_, args, { visit: { snapshot, key } }) {
      const found = findItems(snapshot, key, args.filter ?? {});
      return pageOfItems(snapshot, args.filter?.text ? await scan(snapshot, found) : found, args);
    },
  }),
);

builder.objectField(ItemType, 'children', (t) =>
  t.field({
    type: ItemPage,
    description: 'Its subcontext, by id.',
    args: pageArgs,
    resolve: ({ snapshot, entry }, args, { visit }) =>
      pageOfItems(snapshot, findItems(snapshot, visit.key, { parent: entry.item.uuid }), args),
  }),
);
