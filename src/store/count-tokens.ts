import { type Item, sameGuidance } from '../catalog/item.ts';
import type { ChangeSet } from '../catalog/writes/change-set.ts';
import { mapValues } from '../common/records.ts';
import type { StoredItem } from '../selection/snapshot/entry.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import { measure, type TokenCounts } from '../selection/tokens/measure.ts';
import { inPages, type Progress } from './database/pages.ts';

export interface CountedItem {
  readonly item: Item;
  readonly counts: Readonly<Record<string, TokenCounts>>;
}

/**
 * Counts the tokens of each item in the change set, or of all items if the encoding changes. A text that has not
 * changed keeps the counts that it has.
 */
export async function countTokens(before: Snapshot, changes: ChangeSet, progress?: Progress): Promise<CountedItem[]> {
  const { encoding } = changes.settings ?? before.catalog.settings;
  const recount = encoding !== before.catalog.settings.encoding;
  const items = [...((recount ? before.catalog.with(changes).items : changes.items)?.values() ?? [])].filter(
    (item) => item !== null,
  );
  const counted: CountedItem[] = [];
  await inPages(items, (page, done) => {
    for (const item of page) {
      const counts = mapValues(item.translations, (translation, language) => {
        const block = recount ? undefined : before.order.entry(item.id)?.block(language);
        return block && sameGuidance(block.translation, translation)
          ? block.counts
          : measure(item.id, translation, encoding);
      });
      counted.push({ item, counts });
    }
    progress?.('Counting tokens', done, items.length);
  });
  return counted;
}

/** The counts as a snapshot takes them, so that one made before the write does not count the texts again. */
export const knownCounts = (counted: readonly CountedItem[]): Map<number, StoredItem> =>
  new Map(
    counted.map(({ item, counts }) => [
      item.id,
      { draftRevision: null, translations: mapValues(counts, (known) => ({ counts: known })) },
    ]),
  );
