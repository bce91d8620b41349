import DataLoader from 'dataloader';
import type { Client } from '../store/connection.ts';
import type { TranslationRevision } from '../store/generated/sqlite/client.ts';
import { PAGE_SIZE } from '../store/pages.ts';

export interface TranslationKey {
  readonly revisionId: number;
  readonly language: string;
}

/** Revisions never change, so what these load agrees with the request's snapshot whatever has been written since. */
export interface Loaders {
  readonly translation: DataLoader<TranslationKey, TranslationRevision, string>;
}

const nameOf = ({ revisionId, language }: TranslationKey): string => `${revisionId} ${language}`;

export const createLoaders = (db: Client): Loaders => ({
  translation: new DataLoader(
    async (keys) => {
      const rows = await db.translationRevision.findMany({
        where: {
          revisionId: { in: keys.map((key) => key.revisionId) },
          language: { in: [...new Set(keys.map((key) => key.language))] },
        },
      });
      const byName = new Map(rows.map((row) => [nameOf(row), row]));
      return keys.map(
        (key) => byName.get(nameOf(key)) ?? new Error(`The translation revision ${nameOf(key)} is missing.`),
      );
    },
    { cacheKeyFn: nameOf, maxBatchSize: PAGE_SIZE },
  ),
});
