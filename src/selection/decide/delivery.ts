import type { ClaimingBucket } from '../reasons.ts';
import type { ResolvedRequest } from '../request/request.ts';
import type { Block, Entry } from '../snapshot/entry.ts';
import { Fitting } from '../snapshot/fitting.ts';
import { type ItemSet, intersection, members } from '../snapshot/item-set.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { CUT_MARGIN } from '../tokens/cuts.ts';
import type { Admission } from './admission.ts';
import type { Buckets } from './buckets.ts';
import { followersOf } from './subcontext.ts';

/** An item in the text. */
export interface Placement {
  readonly rank: number;
  readonly entry: Entry;
  readonly block: Block;
  /** The bucket that brought the item into the text or, for a child that follows its parent, the parent's placement. */
  readonly via: ClaimingBucket | Placement;
  readonly text: string;
  readonly tokens: number;
  readonly shortened: boolean;
  /** The tokens of the budget that were left just before this item was placed. */
  readonly room: number;
}

/**
 * Delivery walks the merged list and fills the budget. It records only the items that are in the text, and stops as
 * soon as no further item can fit.
 */
export class Delivery {
  /** In the order of the text. */
  readonly placements: Placement[] = [];
  /** The tokens left for a further block, after its separator. */
  left: number;
  /** The item that reached `maxItems`. It is undefined if that limit was not reached. */
  lastCounted: Placement | undefined;
  readonly #placed = new Map<number, Placement>();
  readonly #fitting: Fitting;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly request: ResolvedRequest,
    private readonly admission: Admission,
    private readonly chosen: ItemSet,
    buckets: Buckets,
  ) {
    this.left = request.limits.maxTokens;
    this.#fitting = new Fitting(snapshot.order, request.limits.overflow, this);
    this.#walk(buckets);
  }

  placementOf(rank: number): Placement | undefined {
    return this.#placed.get(rank);
  }

  #walk(buckets: Buckets): void {
    let counted = 0;
    for (const list of buckets.lists) {
      for (const rank of list.ranks(this.#fitting)) {
        const placement = this.#place(rank, list.bucket);
        if (!placement) continue;
        if (++counted === this.request.limits.maxItems) this.lastCounted = placement;
        this.#placeChildren(placement);
        if (this.lastCounted || this.#fitting.isEmpty) return;
      }
    }
  }

  #placeChildren(parent: Placement): void {
    if (this.#fitting.isEmpty) return;
    for (const followers of followersOf(this.snapshot, this.admission, this.chosen, parent.entry)) {
      for (const rank of members(intersection(followers, this.#fitting))) {
        if (this.#fitting.isEmpty) return;
        this.#place(rank, parent);
      }
    }
  }

  #place(rank: number, via: Placement['via']): Placement | undefined {
    if (this.#placed.has(rank)) return undefined;
    const entry = this.snapshot.order.at(rank);
    const block = entry.blockUsed(this.request.situation.language);
    const { whole, joined, header } = block.counts;
    const room = this.left;
    const shortened = whole > room;
    if (shortened && (this.request.limits.overflow === 'SKIP' || room - header < CUT_MARGIN)) return undefined;

    const cut = shortened ? block.shortenedTo(room) : undefined;
    const placement = {
      rank,
      entry,
      block,
      via,
      text: cut?.text ?? block.text,
      tokens: cut?.tokens ?? whole,
      shortened,
      room,
    };
    // Nothing follows a shortened item.
    this.left = shortened ? 0 : Math.max(0, room - joined);
    this.placements.push(placement);
    this.#placed.set(rank, placement);
    return placement;
  }
}
