import { DEFAULT_FIELDS, type Draft, type Item, type Status, type Translation, wordingOf } from '../catalog/item.ts';
import type { Revision, TranslationRevision } from './generated/sqlite/client.ts';

export interface WholeRevision extends Revision {
  translations: TranslationRevision[];
}

export const translationOf = (row: TranslationRevision): Translation => ({
  ...wordingOf(row),
  status: row.status as Status,
});

const byLanguage = <Value>(
  rows: readonly TranslationRevision[],
  read: (row: TranslationRevision) => Value,
): Record<string, Value> =>
  Object.fromEntries(
    rows.toSorted((a, b) => (a.language < b.language ? -1 : 1)).map((row) => [row.language, read(row)]),
  );

const draftOf = (revision: WholeRevision): Draft => ({
  fields: JSON.parse(revision.fields),
  translations: byLanguage(revision.translations, wordingOf),
});

export const itemOf = (revision: WholeRevision, draft?: WholeRevision): Item => ({
  id: revision.itemId,
  uuid: revision.itemUuid,
  language: revision.language,
  ...DEFAULT_FIELDS,
  ...JSON.parse(revision.fields),
  translations: byLanguage(revision.translations, translationOf),
  draft: draft ? draftOf(draft) : null,
});
