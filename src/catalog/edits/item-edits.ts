import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Catalog } from '../catalog.ts';
import { put, remove } from '../change-set.ts';
import { InvalidInput, type Path, within } from '../errors.ts';
import { assertIntegrity } from '../integrity.ts';
import {
  archived,
  DEFAULT_FIELDS,
  type Item,
  type ItemFields,
  itemFieldsSchema,
  originalOf,
  type Wording,
  withDraftsPublished,
  wordingOf,
  wordingSchema,
} from '../item.ts';
import { parseInput } from '../parse-input.ts';
import { choice, dictionary, distinct, itemReference, languageCode } from '../primitives.ts';
import { mapValues, omit, own, patched } from '../records.ts';
import { refuseToExpose } from './audience.ts';
import { itemsWith, refuseIfInUse } from './dependents.ts';
import { NO_DRAFT, published, withDraft, withStatus } from './drafts.ts';
import { defineEdit, type PlannedEdit } from './edit.ts';
import { resolveReferences } from './item-references.ts';
import { assertVersion } from './version.ts';

const target = z.strictObject({ id: itemReference, version: z.string() });
const languages = distinct(languageCode).optional();
const fields = itemFieldsSchema.partial().default({});
const publish = z.boolean().default(false);

const inFields = (path: Path): Path =>
  path[0] === 'translations' ? path : path[0] === 'draft' ? path.slice(1) : ['fields', ...path];
const saving = (item: Item): PlannedEdit => ({ changes: { items: put([item]) }, subject: ['items', item.id] });

function itemAt(catalog: Catalog, { id, version }: z.output<typeof target>): Item {
  const item = catalog.item(id);
  assertVersion(`Item ${id}`, item, version);
  return item as Item;
}

/** @param stated The fields that this very edit sets, as against those that come along from an earlier draft. */
function publishing(
  catalog: Catalog,
  item: Item,
  given: readonly string[],
  stated: Partial<ItemFields> = {},
): PlannedEdit {
  const live = published(item, given);
  refuseToExpose(catalog, patched<Item>(item, stated), live, Object.keys(live.draft?.translations ?? {}), {
    path: [],
    remedy: 'The draft changes both: publish that text too, or discard it.',
  });
  // An excluded section that was deleted excludes nothing any more, so the item must not go live unmended.
  resolveReferences(catalog, { exclude: live.exclude, parent: item.draft?.fields.parent });
  return saving(live);
}

export const createItem = defineEdit(
  z.strictObject({
    language: languageCode.optional(),
    fields,
    translations: dictionary(languageCode, wordingSchema),
    publish,
  }),
  (catalog, input) =>
    saving({
      id: catalog.freeItemIds().next().value,
      uuid: randomUUID(),
      language: input.language ?? Object.keys(input.translations)[0] ?? catalog.settings.defaultLanguage,
      ...patched(DEFAULT_FIELDS, resolveReferences(catalog, input.fields)),
      translations: mapValues(input.translations, (wording) => ({
        ...wording,
        status: input.publish ? 'PUBLISHED' : 'DRAFT',
      })),
      draft: null,
    }),
  inFields,
);

export const updateItem = defineEdit(
  target.extend({ fields, translations: dictionary(languageCode, z.looseObject({})).default({}), publish }),
  (catalog, input) => {
    const item = itemAt(catalog, input);
    const draft = item.draft ?? NO_DRAFT;
    const translations = mapValues(input.translations, (patch, language): Wording => {
      const latest = own(draft.translations, language) ?? own(item.translations, language);
      return within(['translations', language], () =>
        parseInput(wordingSchema, patched<object>(latest ? wordingOf(latest) : {}, patch)),
      );
    });
    const drafted = withDraft(item, {
      fields: patched(draft.fields, resolveReferences(catalog, input.fields)),
      translations: { ...draft.translations, ...translations },
    });
    if (input.publish) return publishing(catalog, drafted, Object.keys(translations), input.fields);
    // A draft that could not be published is refused now, while its editor is there.
    assertIntegrity(catalog, { items: put([withDraftsPublished(drafted)]) }, (_items, _id, path) => inFields(path));
    return saving(drafted);
  },
  inFields,
);

export const publishItem = defineEdit(
  target.extend({ languages }),
  (catalog, input) => {
    const item = itemAt(catalog, input);
    const pending = Object.entries(withDraftsPublished(item).translations).filter(
      ([, { status }]) => status === 'PUBLISHED',
    );
    // With nothing else to publish, an archived item is meant to come back.
    return publishing(
      catalog,
      item,
      input.languages ?? (pending.length > 0 ? pending.map(([language]) => language) : Object.keys(item.translations)),
    );
  },
  inFields,
);

export const unpublishItem = defineEdit(
  target.extend({ languages, status: choice(['DRAFT', 'ARCHIVED']).default('ARCHIVED') }),
  (catalog, input) => {
    const item = itemAt(catalog, input);
    return saving(withStatus(item, input.languages ?? Object.keys(item.translations), input.status));
  },
);

export const discardDraft = defineEdit(target.extend({ languages }), (catalog, input) => {
  const item = itemAt(catalog, input);
  const draft = item.draft ?? NO_DRAFT;
  return saving(
    withDraft(item, input.languages ? { ...draft, translations: omit(draft.translations, input.languages) } : NO_DRAFT),
  );
});

export const deleteTranslation = defineEdit(target.extend({ language: languageCode }), (catalog, input) => {
  const item = itemAt(catalog, input);
  const { language } = input;
  const draft = item.draft ?? NO_DRAFT;
  const refusal =
    language === item.language
      ? 'The original cannot be deleted. Archive it, or delete the item.'
      : !own(item.translations, language) &&
        !own(draft.translations, language) &&
        `The item has no translation in "${language}".`;
  if (refusal) throw new InvalidInput([{ path: ['language'], message: refusal }]);
  const rest = { ...item, translations: omit(item.translations, [language]) };
  return saving(withDraft(rest, { ...draft, translations: omit(draft.translations, [language]) }));
});

export const deleteItem = defineEdit(
  target.extend({ unpublishDependents: z.boolean().optional() }),
  (catalog, input) => {
    const item = itemAt(catalog, input);
    const children = itemsWith(catalog.items.values(), ({ parent }) => parent === item.uuid);
    refuseIfInUse(`"${originalOf(item).label}"`, input.unpublishDependents, children);
    return {
      changes: { items: new Map([...put(children.map(archived)), ...remove([item.id])]) },
      subject: ['items', item.id],
    };
  },
);
