import type { Selection } from '../selection.ts';
import { type ItemSet, members, sizeOf } from '../snapshot/item-set.ts';
import { Verdict } from './verdict.ts';

/** Verdicts that are counted and paged without making one for every item. */
export class VerdictList {
  constructor(
    private readonly selection: Selection,
    private readonly items: ItemSet,
    private readonly ranks: () => Iterable<number> = () => members(items),
  ) {}

  get count(): number {
    return sizeOf(this.items);
  }

  slice(start = 0, end: number = Number.POSITIVE_INFINITY): Verdict[] {
    const verdicts: Verdict[] = [];
    let index = 0;
    for (const rank of this.ranks()) {
      if (index >= end) break;
      if (index++ >= start) verdicts.push(new Verdict(this.selection, rank));
    }
    return verdicts;
  }
}
