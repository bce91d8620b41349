import { findItems } from '../../../search/find-items.ts';
import { searchItems } from '../../../search/search-items.ts';
import { ANY_KEY } from '../../access.ts';
import { builder } from '../../builder.ts';
import { pageArgs } from '../../paging.ts';
import { StatusEnum } from '../enums.ts';
import { ScopeValuesInput } from '../scope-values.ts';
import { ItemType } from './item.ts';
import { ItemPage, pageOfItems } from './item-page.ts';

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
    async resolve(_, args, { state: { snapshot, key } }) {
      const found = findItems(snapshot, key, args.filter ?? {});
      return pageOfItems(snapshot, await searchItems(snapshot, key, found, args.filter?.text ?? ''), args);
    },
  }),
);

builder.objectField(ItemType, 'children', (t) =>
  t.field({
    type: ItemPage,
    description: 'Its subcontext, by id.',
    args: pageArgs,
    resolve: ({ snapshot, entry }, args, { state }) =>
      pageOfItems(snapshot, findItems(snapshot, state.key, { parent: entry.item.uuid }), args),
  }),
);
