import { maySeeItem, maySeeTranslation } from '../../access/visible-items.ts';
import { versionOf } from '../../catalog/edits/version.ts';
import { type ItemFields, inclusionModeOf, wordingOf } from '../../catalog/item.ts';
import { patched } from '../../catalog/primitives.ts';
import { outlookOf } from '../../review/outlook.ts';
import { nearestLanguage } from '../../selection/situation.ts';
import { Block, type Entry } from '../../selection/snapshot/entry.ts';
import type { Snapshot } from '../../selection/snapshot/snapshot.ts';
import { translationOf } from '../../store/revisions.ts';
import { ANY_KEY, EDITORS } from '../access.ts';
import { builder } from '../builder.ts';
import type { Visit } from '../context.ts';
import { InclusionModeEnum, SubcontextTypeEnum } from './enums.ts';
import { OutlookType } from './outlook.ts';
import { ScopeValuesType, toList } from './scope-values.ts';
import { TranslationType } from './translation.ts';

/** An item with the snapshot that it was read from, which in a preview is not the request's. */
export interface ItemView {
  readonly snapshot: Snapshot;
  readonly entry: Entry;
}

/** Null alike for an unknown item and one that the key may not see. */
export function viewOf({ key }: Visit, snapshot: Snapshot, reference: string | null): ItemView | null {
  const entry = reference === null ? undefined : snapshot.entry(reference);
  return entry && maySeeItem(snapshot, key, entry) ? { snapshot, entry } : null;
}

export const ItemType = builder.objectRef<ItemView>('Item');

interface FieldsView {
  readonly snapshot: Snapshot;
  readonly fields: ItemFields;
}

const ItemFieldsType = builder.objectRef<FieldsView>('ItemFields').implement({
  description: 'What all languages of an item share.',
  extensions: EDITORS,
  fields: (t) => ({
    priority: t.int({
      description: 'Higher comes first: High is 10, Medium 5, Low 0.',
      resolve: ({ fields }) => fields.priority,
    }),
    inclusionMode: t.field({
      type: InclusionModeEnum,
      nullable: true,
      description: 'As set; null if left to the default.',
      resolve: ({ fields }) => fields.inclusionMode,
    }),
    effectiveInclusionMode: t.field({
      type: InclusionModeEnum,
      description: 'As set, or else guaranteed for an item with specific entities and ranked for any other.',
      resolve: ({ fields }) => inclusionModeOf(fields),
    }),
    scope: t.field({
      type: [ScopeValuesType],
      description: 'Its include values.',
      resolve: ({ fields }) => toList(fields.scope),
    }),
    exclude: t.field({
      type: [ScopeValuesType],
      description: 'Its exclude values.',
      resolve: ({ fields }) => toList(fields.exclude),
    }),
    scopeUnknown: t.boolean({
      description: 'Its scope was lost in a Drupal export.',
      resolve: ({ fields }) => fields.scopeUnknown,
    }),
    viewRoles: t.stringList({
      nullable: true,
      description: 'The only roles that may get it; null for all.',
      resolve: ({ fields }) => fields.viewRoles,
    }),
    parentUuid: t.id({
      nullable: true,
      description: 'Its parent, which may not be in the catalog.',
      resolve: ({ fields }) => fields.parent,
    }),
    parent: t.field({
      type: ItemType,
      nullable: true,
      description: 'Its parent.',
      resolve: ({ snapshot, fields }, _, { visit }) => viewOf(visit, snapshot, fields.parent),
    }),
    subcontextType: t.field({
      type: SubcontextTypeEnum,
      description: 'For a child: when it follows its parent.',
      resolve: ({ fields }) => fields.subcontextType,
    }),
    inheritScope: t.boolean({
      description: 'For a child: ignore its own scope, and come only with the parent.',
      resolve: ({ fields }) => fields.inheritScope,
    }),
  }),
});

/** A stored text comes from its revision. One that is only being previewed has none. */
async function load(
  visit: Visit,
  { snapshot, entry }: ItemView,
  revisionId: number | null | undefined,
  block: Block,
): Promise<Block> {
  if (!revisionId) return block;
  const row = await visit.loaders.translation.load({ revisionId, language: block.language });
  return new Block(
    entry.item.id,
    row.language,
    translationOf(row),
    snapshot.catalog.settings.encoding,
    block.knownCounts,
    row.writtenAt,
  );
}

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
          return load(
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

ItemType.implement({
  description: 'A piece of written guidance.',
  extensions: ANY_KEY,
  fields: (t) => ({
    id: t.id({ description: 'Its number, as the text shows it.', resolve: ({ entry }) => entry.item.id }),
    uuid: t.id({ description: 'Names it in any catalog, and in Drupal.', resolve: ({ entry }) => entry.item.uuid }),
    language: t.string({ description: 'The language of the original.', resolve: ({ entry }) => entry.item.language }),
    translation: t.field({
      type: TranslationType,
      nullable: true,
      description:
        "That language's translation if it exists and is published, otherwise the original; null if the key may see neither.",
      args: { language: t.arg.string({ description: 'Left out, the original.' }) },
      resolve(view, { language }, { visit }) {
        const { snapshot, entry } = view;
        const block = entry.blockUsed(
          language ? nearestLanguage(language, snapshot.catalog.settings) : entry.item.language,
        );
        return maySeeTranslation(visit.key, block) ? load(visit, view, entry.revision, block) : null;
      },
    }),
    translations: t.field({
      type: [TranslationType],
      description: 'All translations that the key may see, by language code.',
      resolve: (view, _, { visit }) =>
        view.entry.blocks
          .filter((block) => maySeeTranslation(visit.key, block))
          .sort((a, b) => (a.language < b.language ? -1 : 1))
          .map((block) => load(visit, view, view.entry.revision, block)),
    }),
    parent: t.field({
      type: ItemType,
      nullable: true,
      description: 'The item whose subcontext it is.',
      resolve: ({ snapshot, entry }, _, { visit }) => viewOf(visit, snapshot, entry.item.parent),
    }),
    fields: t.field({
      type: ItemFieldsType,
      extensions: EDITORS,
      description: 'Its live priority, scope and the like.',
      resolve: ({ snapshot, entry }) => ({ snapshot, fields: entry.item }),
    }),
    draft: t.field({
      type: DraftType,
      nullable: true,
      extensions: EDITORS,
      description: 'Its unpublished edits.',
      resolve: (view) => view.entry.item.draft && view,
    }),
    version: t.string({
      extensions: EDITORS,
      description: 'Pass it to an edit.',
      resolve: ({ entry }) => versionOf(entry.item),
    }),
    outlook: t.field({
      type: OutlookType,
      extensions: EDITORS,
      description: 'When it is included, and for which agents, once it is published.',
      resolve: ({ snapshot, entry }) => outlookOf(snapshot, entry),
    }),
  }),
});

builder.queryField('item', (t) =>
  t.field({
    type: ItemType,
    nullable: true,
    extensions: ANY_KEY,
    description: 'One item. Null alike for an unknown item and one that the key may not see.',
    args: { id: t.arg.id({ required: true, description: 'Its id or UUID.' }) },
    resolve: (_, { id }, { visit }) => viewOf(visit, visit.snapshot, id),
  }),
);
