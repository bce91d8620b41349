import type { Admission } from '../decide/admission.ts';
import { withoutOrphans } from '../decide/subcontext.ts';
import type { ResolvedRequest } from '../request/request.ts';
import { difference, type ItemSet, union } from '../snapshot/item-set.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

/**
 * Who reads an explanation. An editor may read about every item, and a consumer only about those that could be
 * delivered to it.
 */
export type Audience = 'editor' | 'consumer';

/** The items that this agent and these roles could get in this language, on one page or another. */
export function deliverable(snapshot: Snapshot, request: ResolvedRequest, admission: Admission): ItemSet {
  const gates = admission.filters.filter(({ indexed }) => indexed.rule.restrictsAccess);
  const gated = difference(union(gates.flatMap(({ veto, noMatch }) => [veto, noMatch])), request.alwaysInclude);
  const barred = union([
    admission.unpublished,
    admission.inaccessible,
    request.neverInclude,
    admission.scopeUnknown,
    gated,
  ]);
  return withoutOrphans(snapshot, difference(snapshot.all, barred), request.alwaysInclude);
}
