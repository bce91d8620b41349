import { partitionPoint } from '../../common/partition-point.ts';
import type { Exclusion } from '../decide/admission.ts';
import type { Decision } from '../decide/decision.ts';
import type { Placement } from '../decide/delivery.ts';
import { disabledChildren, followersOf } from '../decide/subcontext.ts';
import { setOf } from '../snapshot/bit-sets.ts';
import { difference, has, type ItemSet, intersection, members, NONE, union, where } from '../snapshot/item-set.ts';

/**
 * When delivery came to an item: the position in the merged list, then, for a child that follows its parent, the place
 * among its siblings.
 */
type Turn = readonly [entry: number, child: number];

const isBefore = (a: Turn, b: Turn): boolean => (a[0] - b[0] || a[1] - b[1]) < 0;

/** Works out why items are not in the text. Delivery does not record that, so only a caller who asks pays for it. */
export class Absences {
  readonly inText: ItemSet;
  /** The children that follow a parent in the text, whether or not there was room for them. */
  readonly followers: ItemSet;
  /** The children of the items in the text. */
  readonly #childrenOfText: ItemSet;
  #claimed: ItemSet | undefined;
  #exclusions: readonly Exclusion[] | undefined;

  constructor(private readonly decision: Decision) {
    const { snapshot, admission, chosen, delivery } = decision;
    const parents = delivery.placements.map(({ entry }) => entry);
    // The members are copied into one set. A long text has many parents, and a union of that many sets is slow to read.
    const flattened = (sets: ItemSet[]): ItemSet =>
      setOf(
        sets.flatMap((set) => [...members(set)]),
        snapshot.order.size,
      );
    this.inText = snapshot.setOf(parents);
    this.followers = flattened(parents.flatMap((parent) => followersOf(snapshot, admission, chosen, parent)));
    this.#childrenOfText = flattened(parents.map(({ item }) => snapshot.children.get(item.uuid)));
  }

  /** The items of the merged list. */
  get claimed(): ItemSet {
    this.#claimed ??= union(this.decision.buckets.lists.map((list) => list.kept));
    return this.#claimed;
  }

  /** The items that have a bucket and are not in the text. */
  get omitted(): ItemSet {
    return difference(union([this.claimed, this.followers]), this.inText);
  }

  get excluded(): ItemSet {
    return difference(this.decision.snapshot.all, union([this.claimed, this.followers]));
  }

  /**
   * The offers: admitted conditional children whose parent is in the text, but which were neither chosen nor taken by a
   * bucket.
   */
  get notChosen(): ItemSet {
    const { snapshot, admission } = this.decision;
    const waiting = difference(this.#childrenOfText, union([this.followers, disabledChildren(snapshot)]));
    return where(admission.admitted(waiting), (rank) => !this.decision.buckets.claimOf(rank));
  }

  /**
   * Every item that is not in the text is in at least one of these exclusions. The first that has it gives its reason.
   */
  get exclusions(): readonly Exclusion[] {
    const { snapshot, admission, buckets } = this.decision;
    this.#exclusions ??= [
      ...admission.exclusions,
      ['ITEM_LIMIT', this.#pastItemLimit()],
      ['TOKEN_LIMIT', this.omitted],
      ['SUBCONTEXT_DISABLED', disabledChildren(snapshot)],
      ['PARENT_NOT_DELIVERED', difference(snapshot.traits.get('child'), this.#childrenOfText)],
      ['NOT_CHOSEN', snapshot.traits.get('child')],
      ['GLOBAL_LIMIT', buckets.pastGlobalLimit],
      ['GROUP_LIMIT', union(buckets.lists.map((list) => list.wanted))],
      ['NOT_MATCHED', snapshot.all],
    ];
    return this.#exclusions;
  }

  /** The items that were already in the text when delivery came to this omitted item. */
  placedBefore(rank: number): readonly Placement[] {
    const { snapshot, buckets, delivery } = this.decision;
    const turns: Turn[] = [];
    const claim = buckets.claimOf(rank);
    if (claim) turns.push([claim.position, -1]);
    const parent = has(this.followers, rank) && snapshot.parentOf(snapshot.order.at(rank));
    if (parent) turns.push(this.#turnOf(rank, snapshot.order.rankOf(parent)));
    const isEarlier = ({ rank: other, via }: Placement): boolean =>
      turns.every((turn) => isBefore(this.#turnOf(other, typeof via === 'string' ? other : via.rank), turn));
    const { placements } = delivery;
    return placements.slice(
      0,
      partitionPoint(placements.length, (index) => isEarlier(placements[index] as Placement)),
    );
  }

  #turnOf(rank: number, entryRank: number): Turn {
    const { snapshot, buckets } = this.decision;
    const conditional = snapshot.order.at(rank).item.subcontextType === 'CONDITIONAL';
    return [
      buckets.claimOf(entryRank)?.position ?? 0,
      rank === entryRank ? -1 : rank + (conditional ? snapshot.order.size : 0),
    ];
  }

  /**
   * The items that `maxItems` kept out: those that come later in the merged list than the one that reached it. A child
   * that follows its parent does not count towards that limit, so it is not among them.
   */
  #pastItemLimit(): ItemSet {
    const { buckets, delivery } = this.decision;
    const last = delivery.lastCounted;
    const at = buckets.lists.findIndex((list) => list.bucket === last?.via);
    const list = buckets.lists[at];
    if (!last || !list) return NONE;
    const place = list.placeOf(last.rank) as number;
    const restOfBucket = where(list.kept, (rank) => (list.placeOf(rank) as number) > place);
    const later = union([restOfBucket, ...buckets.lists.slice(at + 1).map(({ kept }) => kept)]);
    return difference(intersection(later, this.omitted), this.followers);
  }
}
