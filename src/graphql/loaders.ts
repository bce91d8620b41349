import DataLoader from 'dataloader';
import type { ObjectChange } from '../catalog/writes/object-change.ts';
import type { Client } from '../store/database/connection.ts';
import { PAGE_SIZE } from '../store/database/pages.ts';
import type { Change, TranslationRevision } from '../store/generated/sqlite/client.ts';
import { loadChanges } from '../store/history/changes.ts';
import { loadTranslations, nameOfText } from '../store/revisions.ts';

export interface TranslationKey {
  readonly revisionId: number;
  readonly language: string;
}

/** Revisions never change, so what these load agrees with the request's snapshot whatever has been written since. */
export interface Loaders {
  readonly translation: DataLoader<TranslationKey, TranslationRevision, string>;
  readonly change: DataLoader<Change, ObjectChange>;
}

const nameOf = ({ revisionId, language }: TranslationKey): string => nameOfText(revisionId, language);

export const createLoaders = (db: Client): Loaders => ({
  translation: new DataLoader(
    async (keys) => {
      const languages = [...new Set(keys.map((key) => key.language))];
      const rows = await loadTranslations(
        db,
        keys.map((key) => key.revisionId),
        languages,
      );
      const byName = new Map(rows.map((row) => [nameOf(row), row]));
      return keys.map(
        (key) => byName.get(nameOf(key)) ?? new Error(`The translation revision ${nameOf(key)} is missing.`),
      );
    },
    { cacheKeyFn: nameOf, maxBatchSize: PAGE_SIZE },
  ),
  change: new DataLoader((rows) => loadChanges(db, rows), { cache: false }),
});
