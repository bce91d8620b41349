import { type ItemFields, wordingOf } from '../../catalog/item.ts';
import { patched } from '../../catalog/records.ts';
import { Block } from '../../selection/snapshot/entry.ts';
import { EDITORS } from '../access.ts';
import { builder } from '../builder.ts';
import { ItemType, type ItemView, loadBlock } from './item.ts';
import { ItemFieldsType } from './item-fields.ts';
import { TranslationType } from './translation.ts';

const DraftType = builder.objectRef<ItemView>('Draft').implement({
  description: "An item's unpublished edits. They never affect `select`.",
  extensions: EDITORS,
  fields: (t) => ({
    fields: t.field({
      type: ItemFieldsType,
      description: 'The fields as they would be once published.',
      resolve: ({ snapshot, entry: { item } }) => ({
        snapshot,
        fields: patched<ItemFields>(item, item.draft?.fields ?? {}),
      }),
    }),
    changedFields: t.stringList({
      description: 'The fields that differ from the live ones.',
      resolve: ({ entry }) => Object.keys(entry.item.draft?.fields ?? {}).sort(),
    }),
    translations: t.field({
      type: [TranslationType],
      description: 'The texts that were edited or added.',
      resolve(view, _, { visit }) {
        const { item, draftRevision } = view.entry;
        return Object.entries(item.draft?.translations ?? {}).map(([language, wording]) => {
          const translation = { ...wordingOf(wording), status: 'DRAFT' } as const;
          return loadBlock(
            visit,
            view,
            draftRevision,
            new Block(item.id, language, translation, view.snapshot.catalog.settings.encoding),
          );
        });
      },
    }),
  }),
});

builder.objectField(ItemType, 'draft', (t) =>
  t.field({
    type: DraftType,
    nullable: true,
    extensions: EDITORS,
    description: 'Its unpublished edits.',
    resolve: (view) => view.entry.item.draft && view,
  }),
);
