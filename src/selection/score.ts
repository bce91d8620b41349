import type { IndexedScope } from './snapshot/indexed-scope.ts';
import { difference, has, type ItemSet, lowestBit, setOf, union, wordCount } from './snapshot/item-set.ts';
import type { Snapshot } from './snapshot/snapshot.ts';

/** One subscribed value. */
export interface Subscribed {
  readonly scope: IndexedScope;
  readonly value: string;
  /** The items on which it is found. */
  readonly items: ItemSet;
  /** What finding it adds to a score: its scope's share of all weights, divided among the scope's subscribed values. */
  readonly credit: number;
}

const rounded = (score: number): number => Math.round(score * 1e9) / 1e9;

/** Scores items against a set of subscriptions. */
export class Scoring {
  /** The ids of the scopes with a subscription, enabled or not. */
  readonly scopes: readonly string[];
  readonly subscribed: readonly Subscribed[];
  #ranking: readonly ItemSet[] | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    subscriptions: ReadonlyMap<string, readonly string[]>,
  ) {
    const named = [...snapshot.scopes.values()].filter(({ scope }) => subscriptions.get(scope.id)?.length);
    const enabled = named.filter(({ scope }) => scope.enabled);
    const totalWeight = enabled.reduce((sum, { scope }) => sum + scope.weight, 0);
    const subscribed: Subscribed[] = [];
    for (const scope of enabled) {
      const values = new Set(subscriptions.get(scope.scope.id)?.map((value) => scope.canonical(value)));
      const credit = scope.scope.weight / values.size / totalWeight;
      for (const value of values) {
        const items = scope.include.anyOf(scope.withOtherNames(scope.rule.finds?.(value, scope) ?? [value]));
        subscribed.push({ scope, value, items, credit });
      }
    }
    this.scopes = named.map(({ scope }) => scope.id);
    this.subscribed = subscribed;
  }

  /** An item's score, or one scope's share of it. */
  scoreOf(rank: number, only?: IndexedScope): number {
    let score = 0;
    for (const { scope, items, credit } of this.subscribed) {
      if ((only ?? scope) === scope && has(items, rank)) score += credit;
    }
    return rounded(score);
  }

  /** The items with a score above 0: one set for each score, highest first. */
  get ranking(): readonly ItemSet[] {
    this.#ranking ??= this.#rank();
    return this.#ranking;
  }

  /** Most items have one subscribed value and so score its credit. Only those with several are scored one by one. */
  #rank(): ItemSet[] {
    const { size } = this.snapshot.order;
    const ranksByScore = new Map<number, number[]>();
    const withSeveral: number[] = [];
    for (let index = 0; this.subscribed.length > 1 && index < wordCount(size); index++) {
      let once = 0;
      let twice = 0;
      for (const { items } of this.subscribed) {
        const bits = items.word(index);
        twice |= once & bits;
        once |= bits;
      }
      for (; twice; twice &= twice - 1) {
        const rank = index * 32 + lowestBit(twice);
        withSeveral.push(rank);
        append(ranksByScore, this.scoreOf(rank), rank);
      }
    }

    const several = setOf(withSeveral, size);
    const setsByScore = new Map<number, ItemSet[]>();
    for (const [score, ranks] of ranksByScore) append(setsByScore, score, setOf(ranks, size));
    for (const { items, credit } of this.subscribed) append(setsByScore, rounded(credit), difference(items, several));
    setsByScore.delete(0);
    return [...setsByScore].sort(([a], [b]) => b - a).map(([, sets]) => union(sets));
  }
}

function append<Value>(lists: Map<number, Value[]>, key: number, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
