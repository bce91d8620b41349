import { type ItemSet, members, sizeOf } from '../snapshot/item-set.ts';
import type { Explanation } from './explanation.ts';
import { ItemVerdict } from './verdict.ts';

/** Verdicts that are counted and paged without making one for every item. */
export class VerdictList {
  constructor(
    private readonly explanation: Explanation,
    private readonly items: ItemSet,
    private readonly ranks: () => Iterable<number> = () => members(items),
  ) {}

  get count(): number {
    return sizeOf(this.items);
  }

  slice(start = 0, end: number = Number.POSITIVE_INFINITY): ItemVerdict[] {
    const verdicts: ItemVerdict[] = [];
    let index = 0;
    for (const rank of this.ranks()) {
      if (index >= end) break;
      if (index++ >= start) verdicts.push(new ItemVerdict(this.explanation, rank));
    }
    return verdicts;
  }
}
