import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Key } from '../access/key.ts';
import { maySeeTranslation } from '../access/visible-items.ts';
import { ScopewiseError } from '../catalog/errors.ts';
import { LIMITS } from '../catalog/limits.ts';
import type { Block, Entry } from '../selection/snapshot/entry.ts';
import { type ItemSet, members } from '../selection/snapshot/item-set.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';

const ITEMS_IN_A_TURN = 1_000;

/**
 * Searches `among` for an item id, or for items that have all the words in one translation that the key may see. Letter
 * case does not count. There is no index for this, so the scan pauses now and then to let selects run.
 */
export async function searchItems(snapshot: Snapshot, key: Key, among: ItemSet, text: string): Promise<ItemSet> {
  const wanted = text.trim();
  if (!wanted) return among;
  const words = wanted.toUpperCase().split(/\s+/, LIMITS.searchWords + 1);
  if (words.length > LIMITS.searchWords)
    throw new ScopewiseError('BAD_REQUEST', `A search can have at most ${LIMITS.searchWords} words.`);

  const hasWords = (block: Block): boolean => {
    const { label, purpose, content } = block.translation;
    const whole = `${label} ${purpose} ${content}`.toUpperCase();
    return maySeeTranslation(key, block) && words.every((word) => whole.includes(word));
  };
  const found: Entry[] = [];
  let read = 0;
  for (const rank of members(among)) {
    const entry = snapshot.order.at(rank);
    if (String(entry.item.id) === wanted || entry.blocks.some(hasWords)) found.push(entry);
    if (++read % ITEMS_IN_A_TURN === 0) await nextTurn();
  }
  return snapshot.setOf(found);
}
