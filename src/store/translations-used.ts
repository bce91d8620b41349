import { join, sqltag as sql } from '@prisma/client/runtime/client';
import { withDraftsPublished } from '../catalog/draft.ts';
import { originalOf, type Translation } from '../catalog/item.ts';
import { translationUsed } from '../catalog/language-fallback.ts';
import { own } from '../common/records.ts';
import type { Client } from './database/connection.ts';
import { itemOf, loadRevisions, nameOfText, type TranslationRow, translationOf, withSharedTexts } from './revisions.ts';

export interface TranslationRequest {
  /** A revision that is live, or was once. */
  readonly revisionId: number;
  /** A draft to lay over that revision, as if it had been published. */
  readonly draftRevisionId?: number;
  /** The language that is asked for. The item need not have it. It must be text that the databases can hold. */
  readonly language: string;
}

export interface UsedTranslation {
  /** The language that was asked for, or the original's if it fell back. */
  readonly language: string;
  readonly translation: Translation;
}

/** For each of a page of requests, the translation that selection would use. Undefined if its revision is missing. */
export async function loadTranslationsUsed(
  db: Client,
  requests: readonly TranslationRequest[],
): Promise<(UsedTranslation | undefined)[]> {
  const published = await loadPublished(
    db,
    requests.filter(({ draftRevisionId }) => !draftRevisionId),
  );
  const drafted = await loadDrafted(
    db,
    requests.filter(({ draftRevisionId }) => draftRevisionId),
  );
  return requests.map((request) => published.get(request) ?? drafted.get(request));
}

type Found = Map<TranslationRequest, UsedTranslation | undefined>;

/** Reads only the requested languages and the originals, since an item may have dozens of long translations. */
async function loadPublished(db: Client, requests: readonly TranslationRequest[]): Promise<Found> {
  if (requests.length === 0) return new Map();
  // Prisma's own queries cannot compare a column with one of another table.
  const found = await db.$queryRaw<(TranslationRow & { original: string })[]>(sql`
    SELECT t.*, r."language" AS "original" FROM "TranslationRevision" t JOIN "Revision" r ON r."id" = t."revisionId"
    WHERE t."revisionId" IN (${join(requests.map(({ revisionId }) => revisionId))})
      AND t."language" IN (r."language", ${join([...new Set(requests.map(({ language }) => language))])})`);
  const rows = found.map((row) => ({ ...row, revisionId: Number(row.revisionId), textIn: Number(row.textIn) || null }));
  const texts = new Map<string, UsedTranslation>();
  const originals = new Map<number, UsedTranslation>();
  for (const row of await withSharedTexts(db, rows)) {
    const text = { language: row.language, translation: translationOf(row) };
    texts.set(nameOfText(row.revisionId, row.language), text);
    if (row.language === row.original) originals.set(row.revisionId, text);
  }
  return new Map(
    requests.map((request) => {
      const original = originals.get(request.revisionId);
      return [
        request,
        original && translationUsed(texts.get(nameOfText(request.revisionId, request.language)), original),
      ];
    }),
  );
}

/** A draft stores only the parts of a text that were edited, so both revisions are read whole. */
async function loadDrafted(db: Client, requests: readonly TranslationRequest[]): Promise<Found> {
  const revisions = await loadRevisions(
    db,
    requests.flatMap(({ revisionId, draftRevisionId }) => [revisionId, draftRevisionId as number]),
  );
  return new Map(
    requests.map((request) => {
      const { revisionId, draftRevisionId = null, language } = request;
      const [live, draft] = [revisions.get(revisionId), revisions.get(draftRevisionId)];
      if (!live || !draft) return [request, undefined];
      const item = withDraftsPublished(itemOf(live, draft));
      const translation = own(item.translations, language);
      const original = { language: item.language, translation: originalOf(item) };
      return [request, translationUsed(translation && { language, translation }, original)];
    }),
  );
}
