import type { Entry } from '../snapshot/entry.ts';
import { difference, has, type ItemSet, intersection, NONE, union, where } from '../snapshot/item-set.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Admission } from './admission.ts';

/** The conditional children that were chosen for a request's task, in a step before the selection. */
export interface Choice {
  readonly by: 'keywords' | 'model';
  /** The ids of the chosen children, each with the task's words that chose it. A model's choice has no words. */
  readonly chosen: ReadonlyMap<number, readonly string[]>;
  /** The ids of the children that a model was shown. */
  readonly shown?: ReadonlySet<number>;
  /** Why no choice could be made. */
  readonly failure?: string;
}

/** The children whose kind of subcontext is switched off. */
export function disabledChildren({ catalog: { settings }, traits }: Snapshot): ItemSet {
  if (!settings.subcontext) return traits.get('child');
  return settings.conditionalSubcontext ? NONE : traits.get('CONDITIONAL');
}

/** The admitted children that follow a parent: the required ones, then the chosen conditional ones. */
export function followersOf(snapshot: Snapshot, admission: Admission, chosen: ItemSet, parent: Entry): ItemSet[] {
  const children = difference(snapshot.children.get(parent.item.uuid), disabledChildren(snapshot));
  if (children === NONE) return [];
  return [
    admission.admitted(intersection(children, snapshot.traits.get('REQUIRED'))),
    admission.admitted(intersection(intersection(chosen, children), snapshot.traits.get('CONDITIONAL'))),
  ];
}

/**
 * Removes the orphans from `set`. An orphan is a child that can come only with its parent, while that parent is not in
 * `set` or the child's kind of subcontext is switched off.
 */
export function withoutOrphans(snapshot: Snapshot, set: ItemSet, alwaysInclude: ItemSet): ItemSet {
  const dependents = difference(intersection(snapshot.traits.get('dependent'), set), alwaysInclude);
  const orphans = where(dependents, (rank) => {
    const parent = snapshot.parentOf(snapshot.order.at(rank));
    return !parent || !has(set, snapshot.order.rankOf(parent));
  });
  return difference(set, union([intersection(dependents, disabledChildren(snapshot)), orphans]));
}
