import type { Selection } from '../selection.ts';
import {
  difference,
  has,
  type ItemSet,
  intersection,
  isEmpty,
  members,
  NONE,
  union,
  where,
} from '../snapshot/item-set.ts';

export const WARNING_CODES = [
  'MUST_HAVE_CUT',
  'GLOBAL_LIMIT',
  'RANKED_STARVED',
  'ALWAYS_INCLUDE_UNAVAILABLE',
  'NO_ACCESS',
  'CHOOSER_FAILED',
] as const;

export type WarningCode = (typeof WARNING_CODES)[number];

/** The warnings that `strict` makes errors. */
export const STRICT_CODES: readonly WarningCode[] = [
  'MUST_HAVE_CUT',
  'GLOBAL_LIMIT',
  'ALWAYS_INCLUDE_UNAVAILABLE',
  'NO_ACCESS',
];

/** For each code, the items that it is about, or undefined if there is nothing to warn of. */
export const WARNINGS: Record<WarningCode, (selection: Selection) => ItemSet | undefined> = {
  MUST_HAVE_CUT(selection) {
    const whole = selection.delivery.placements.filter(({ shortened }) => !shortened).map(({ entry }) => entry);
    return ifAny(difference(mustHaves(selection), selection.snapshot.setOf(whole)));
  },

  GLOBAL_LIMIT: ({ buckets }) => ifAny(buckets.pastGlobalLimit),

  RANKED_STARVED({ items, buckets }) {
    const inText = new Set(items.map((verdict) => verdict.bucket));
    return inText.has('EXACT_MATCH') && !inText.has('SCOPE_SCORED') ? ifAny(buckets.scopeScored.kept) : undefined;
  },

  ALWAYS_INCLUDE_UNAVAILABLE({ request, admission }) {
    const unavailable = intersection(request.alwaysInclude, union([admission.unpublished, admission.inaccessible]));
    return request.missing.length > 0 ? unavailable : ifAny(unavailable);
  },

  NO_ACCESS: ({ admission }) => (admission.shutOut ? NONE : undefined),

  CHOOSER_FAILED: ({ choice }) => (choice?.failure ? NONE : undefined),
};

const ifAny = (items: ItemSet): ItemSet | undefined => (isEmpty(items) ? undefined : items);

/** The Global, always-included and guaranteed items, and the required children of those that are in the text. */
function mustHaves({ snapshot, buckets, absences }: Selection): ItemSet {
  const own = union([buckets.global.kept, buckets.alwaysInclude.kept, buckets.guaranteed]);
  const children = where(intersection(absences.followers, snapshot.traits.get('REQUIRED')), (rank) => {
    const parent = snapshot.parentOf(snapshot.order.at(rank));
    return parent !== undefined && has(own, snapshot.order.rankOf(parent));
  });
  return union([own, children]);
}

/** About the budget in which all must-haves would be whole. Children of those that are left out now would add to it. */
export function mustHaveTokens(selection: Selection): number {
  let tokens = 0;
  for (const rank of members(mustHaves(selection)))
    tokens += selection.snapshot.order.at(rank).blockUsed(selection.language).counts.joined;
  return tokens;
}
