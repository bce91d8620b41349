import type { Overflow } from '../../catalog/settings.ts';
import { memoize } from '../memoize.ts';
import { CUT_MARGIN } from '../tokens/cuts.ts';
import { END, type ItemSet, lowestBit, wordCount } from './item-set.ts';
import type { Order } from './order.ts';

const MANY = 2 ** 31 - 1;

/** The fewest tokens in which anything of an item can be placed: by rank, and the least of each word and of all. */
interface Needs {
  byRank: Int32Array;
  byWord: Int32Array;
  least: number;
}

const needsWith = (overflow: Overflow): ((order: Order) => Needs) =>
  memoize((order) => {
    const byWord = new Int32Array(wordCount(order.size)).fill(MANY);
    const byRank = new Int32Array(byWord.length * 32).fill(MANY);
    let least = MANY;
    for (let rank = 0; rank < order.size; rank++) {
      let need = MANY;
      for (const { counts } of order.at(rank).blocks) {
        need = Math.min(need, counts.whole, overflow === 'SHORTEN' ? counts.header + CUT_MARGIN : MANY);
      }
      byRank[rank] = need;
      byWord[rank >>> 5] = Math.min(byWord[rank >>> 5] as number, need);
      least = Math.min(least, need);
    }
    return { byRank, byWord, least };
  });

const NEEDS = { SHORTEN: needsWith('SHORTEN'), SKIP: needsWith('SKIP') };

/** The items that might still fit as a budget shrinks. It spares a nearly full text from trying every item in turn. */
export class Fitting implements ItemSet {
  readonly #needs: Needs;

  constructor(
    order: Order,
    overflow: Overflow,
    private readonly budget: { readonly left: number },
  ) {
    this.#needs = NEEDS[overflow](order);
  }

  get isEmpty(): boolean {
    return this.#needs.least > this.budget.left;
  }

  has(rank: number): boolean {
    return (this.#needs.byRank[rank] as number) <= this.budget.left;
  }

  word(index: number, among: number): number {
    let fitting = 0;
    for (let bits = among; bits; bits &= bits - 1) if (this.has(index * 32 + lowestBit(bits))) fitting |= bits & -bits;
    return fitting;
  }

  nextWord(index: number): number {
    const { byWord } = this.#needs;
    const { left } = this.budget;
    for (let next = index; next < byWord.length; next++) if ((byWord[next] as number) <= left) return next;
    return END;
  }
}
