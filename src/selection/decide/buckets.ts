import type { ClaimingBucket } from '../reasons.ts';
import type { ResolvedRequest } from '../request/request.ts';
import { difference, has, type ItemSet, NONE, union } from '../snapshot/item-set.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Admission } from './admission.ts';
import { BoundedList, type BucketList, UnboundedList } from './bucket-list.ts';

/** How many items `EXACT_MATCH`, `SCOPE_SCORED` and `BROAD_FILL` each keep. */
export const GROUP_BOUND = 100;

/** Which bucket takes each admitted item. */
export class Buckets {
  /** The buckets in the order of the merged list. */
  readonly lists: readonly BucketList[];
  readonly alwaysInclude: BucketList;
  readonly global: BucketList;
  readonly scopeScored: BucketList;
  /**
   * The items that no bucket but `ALWAYS_INCLUDE` may take: those that are always included, those that are out at
   * admission, and children without include values.
   */
  readonly #closed: ItemSet;

  constructor(
    private readonly snapshot: Snapshot,
    request: ResolvedRequest,
    private readonly admission: Admission,
  ) {
    const { mode, maxGlobalItems } = request.limits;
    const { size } = snapshot.order;
    const globalScope = snapshot.scopes.get('global');
    const globalItems = globalScope?.scope.enabled ? globalScope.include.any : NONE;
    this.#closed = union([request.alwaysInclude, snapshot.traits.get('dependent'), admission.out]);
    // No later bucket takes a Global item, not even one past the limit.
    const leftBy = (earlier: readonly BucketList[], wanted: readonly ItemSet[]): ItemSet[] => {
      const taken = union([globalItems, ...earlier.map((list) => list.kept), this.#closed]);
      return wanted.map((set) => difference(set, taken));
    };

    this.alwaysInclude = new UnboundedList('ALWAYS_INCLUDE', () => admission.admitted(request.alwaysInclude));
    this.global = new BoundedList('GLOBAL', maxGlobalItems, size, () => [difference(globalItems, this.#closed)]);
    const exactMatch = new BoundedList('EXACT_MATCH', GROUP_BOUND, size, () => leftBy([], this.#guaranteedByScope()));
    this.scopeScored = new BoundedList('SCOPE_SCORED', GROUP_BOUND, size, () =>
      leftBy([exactMatch], request.scoring.ranking),
    );
    const situational = new UnboundedList('SITUATIONAL', () =>
      mode === 'MINIMAL' ? NONE : union(leftBy([exactMatch, this.scopeScored], [this.situationalMatches])),
    );
    const broadFill = new BoundedList('BROAD_FILL', GROUP_BOUND, size, () =>
      mode === 'BROAD'
        ? leftBy([exactMatch, this.scopeScored], [difference(snapshot.all, this.situationalMatches)])
        : [],
    );
    this.lists = [this.global, this.alwaysInclude, exactMatch, this.scopeScored, situational, broadFill];
  }

  /** The admitted items that are guaranteed, whichever bucket has them. */
  get guaranteed(): ItemSet {
    return this.admission.admitted(union(this.#guaranteedByScope()));
  }

  get situationalMatches(): ItemSet {
    return union(this.admission.filters.map(({ indexed, match }) => (indexed.scope.situational ? match : NONE)));
  }

  get pastGlobalLimit(): ItemSet {
    return difference(this.global.wanted, this.global.kept);
  }

  /** The bucket that claimed an item, and a number that orders it within the merged list. */
  claimOf(rank: number): { bucket: ClaimingBucket; position: number } | undefined {
    for (const list of has(this.#closed, rank) ? [this.alwaysInclude] : this.lists) {
      const place = list.placeOf(rank);
      if (place !== undefined)
        return { bucket: list.bucket, position: this.lists.indexOf(list) * this.snapshot.order.size + place };
    }
    return undefined;
  }

  /**
   * One tier for each scope that guarantees, narrowest first. A tier has the items that match in that scope and have no
   * include values in a narrower one.
   */
  #guaranteedByScope(): ItemSet[] {
    return this.snapshot.guaranteeing.map((id) => {
      const filter = this.admission.filters.find(({ indexed }) => indexed.scope.id === id);
      return filter?.values ? difference(filter.indexed.guarantee.anyOf(filter.values), filter.veto) : NONE;
    });
  }
}
