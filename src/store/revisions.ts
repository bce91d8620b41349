import { languageOfEdit, withDraft } from '../catalog/draft.ts';
import {
  DEFAULT_FIELDS,
  type DraftEdit,
  type Item,
  type Status,
  type Translation,
  type Wording,
  wordingOf,
} from '../catalog/item.ts';
import type { Client } from './database/connection.ts';
import { inPages } from './database/pages.ts';
import type { Revision, TranslationRevision } from './generated/sqlite/client.ts';

export interface WholeRevision extends Revision {
  /** Each translation has its text filled in, even if an earlier revision stores that text. */
  translations: TranslationRevision[];
}

export type TranslationRow = Omit<TranslationRevision, 'writtenAt'>;

export const nameOfText = (revisionId: number, language: string): string => `${revisionId} ${language}`;

/** The revision that holds a translation's text and token counts. */
export const holderOf = (row: Pick<TranslationRevision, 'revisionId' | 'textIn'>): number =>
  row.textIn ?? row.revisionId;

const findTranslations = (db: Client, revisionIds: number[], languages?: string[]): Promise<TranslationRevision[]> =>
  db.translationRevision.findMany({
    where: { revisionId: { in: revisionIds }, language: languages && { in: languages } },
  });

/** Fills in the texts that these rows share with earlier revisions. It takes one statement, or none if they share none. */
export async function withSharedTexts<Row extends TranslationRow>(db: Client, rows: Row[]): Promise<Row[]> {
  const sharing = rows.filter(({ textIn }) => textIn);
  if (sharing.length === 0) return rows;
  const holders = await findTranslations(
    db,
    [...new Set(sharing.map(holderOf))],
    [...new Set(sharing.map((row) => row.language))],
  );
  const texts = new Map(holders.map((row) => [nameOfText(row.revisionId, row.language), row]));
  return rows.map((row) =>
    row.textIn ? { ...row, ...wordingOf(texts.get(nameOfText(row.textIn, row.language)) as Wording) } : row,
  );
}

/** Whole revisions by id, in at most three statements for each page of ids. */
export async function loadRevisions(db: Client, ids: readonly number[]): Promise<Map<number | null, WholeRevision>> {
  const revisions = new Map<number | null, WholeRevision>();
  await inPages([...new Set(ids)], async (page) => {
    for (const row of await db.revision.findMany({ where: { id: { in: page } } }))
      revisions.set(row.id, { ...row, translations: [] });
    for (const row of await withSharedTexts(db, await findTranslations(db, page)))
      revisions.get(row.revisionId)?.translations.push(row);
  });
  return revisions;
}

export const translationOf = (row: TranslationRow): Translation => ({
  ...wordingOf(row),
  status: row.status as Status,
});

/** A draft's texts are stored as translations, like all others, and not in its list of edits. */
function editsOf({ fields, translations }: WholeRevision): DraftEdit[] {
  return (JSON.parse(fields) as DraftEdit[]).map((edit) => {
    const text = translations.find(({ language }) => language === languageOfEdit(edit));
    return { path: edit.path, value: text ? text[edit.path[2] as keyof Wording] : edit.value, base: edit.base };
  });
}

export function itemOf(revision: WholeRevision, draft?: WholeRevision): Item {
  const rows = revision.translations.toSorted((a, b) => (a.language < b.language ? -1 : 1));
  const item: Item = {
    id: revision.itemId,
    uuid: revision.itemUuid,
    language: revision.language,
    ...DEFAULT_FIELDS,
    ...JSON.parse(revision.fields),
    translations: Object.fromEntries(rows.map((row) => [row.language, translationOf(row)])),
    draft: null,
  };
  return draft ? withDraft(item, editsOf(draft)) : item;
}
