import { conflictsOf, draftedFields, draftedTranslations, languageOfEdit, nameOfEdit } from '../../../catalog/draft.ts';
import type { Wording } from '../../../catalog/item.ts';
import { Block } from '../../../selection/snapshot/entry.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import type { RequestState } from '../../context.ts';
import { ItemType, type ItemView } from './item.ts';
import { ItemFieldsType } from './item-fields.ts';
import { TranslationType } from './translation.ts';

/** A stored draft is loaded from its revision. One that is only being previewed has none, so `previewed` is used. */
async function loadDraftedBlock(
  state: RequestState,
  { snapshot, entry }: ItemView,
  language: string,
  previewed: Wording,
): Promise<Block> {
  const { revision: revisionId, draftRevision: draftRevisionId } = entry;
  const stored =
    revisionId && draftRevisionId && (await state.loaders.translation.load({ revisionId, draftRevisionId, language }));
  const wording = stored ? stored.translation : previewed;
  return new Block(entry.item.id, language, { ...wording, status: 'DRAFT' }, snapshot.catalog.settings.encoding);
}

const DraftType = builder.objectRef<ItemView>('Draft').implement({
  description: "An item's unpublished edits. They never affect `select`.",
  extensions: EDITORS,
  fields: (t) => ({
    fields: t.field({
      type: ItemFieldsType,
      description: "The item's fields as they would be once the draft is published.",
      resolve: ({ snapshot, entry: { item } }) => ({
        snapshot,
        fields: draftedFields(item),
      }),
    }),
    changedFields: t.stringList({
      description: 'The names of the fields that the draft changes. Edits to texts are not listed.',
      resolve: ({ entry }) => [
        ...new Set(entry.item.draft?.flatMap((edit) => (languageOfEdit(edit) ? [] : edit.path.slice(0, 1)))),
      ],
    }),
    edits: t.stringList({
      description: 'The path of each edit, such as `priority`, `scope.tag` or `translations.fr.content`.',
      resolve: ({ entry }) => entry.item.draft?.map(nameOfEdit) ?? [],
    }),
    conflicts: t.stringList({
      description:
        'The `edits` whose live value has changed since they were made, or that would deliver a later text more widely. Publishing them requires `overwrite`.',
      resolve: ({ entry }) => conflictsOf(entry.item).map(nameOfEdit),
    }),
    translations: t.field({
      type: [TranslationType],
      description: 'The translations that the draft edits or adds, as they would be once published.',
      resolve: (view, _, { state }) =>
        Object.entries(draftedTranslations(view.entry.item)).map(([language, wording]) =>
          loadDraftedBlock(state, view, language, wording),
        ),
    }),
  }),
});

builder.objectField(ItemType, 'draft', (t) =>
  t.field({
    type: DraftType,
    nullable: true,
    extensions: EDITORS,
    description: "The item's unpublished edits. Null if it has none.",
    resolve: (view) => view.entry.item.draft && view,
  }),
);
