import type { Catalog } from '../catalog/catalog.ts';
import { languageOfEdit } from '../catalog/draft.ts';
import { listProblems, ScopewiseError } from '../catalog/errors.ts';
import { type Item, isDependent, originalOf } from '../catalog/item.ts';
import { combine } from '../catalog/writes/change-set.ts';
import type { Lift, PlannedWrite } from '../catalog/writes/restriction.ts';
import { describeLift } from './describe-lift.ts';
import { liftsOf } from './lifts.ts';

/** An item that more requests could get after a write, though the write does not name its restriction. */
export interface Exposure {
  readonly id: number;
  readonly uuid: string;
  readonly label: string;
  /** One sentence for each restriction that it loses. */
  readonly reasons: readonly string[];
}

/** The restrictions that a write lifts without naming them. */
export function unnamedLifts(before: Catalog, { changes, names, restores }: PlannedWrite): Lift[] {
  const after = before.with(changes);
  const lifts = liftsOf(before, after, changes);
  if (restores?.items?.size) {
    // What comes back must not be more open than it was when it was removed.
    const then = before.with(restores);
    const returning = liftsOf(then, after, combine(restores, changes)).filter(({ item }) =>
      restores.items?.has(item.id),
    );
    for (const lift of returning) lifts.push(lift);
  }
  return lifts.filter((lift) => !names?.(lift));
}

/** By id. A child that comes only with its parent is exposed along with it. */
export function exposuresOf(before: Catalog, write: PlannedWrite): Exposure[] {
  const lifts = unnamedLifts(before, write);
  if (lifts.length === 0) return [];
  const after = before.with(write.changes);
  const reasons = new Map<number, Set<string>>();
  const note = ({ id }: Item, reason: string): unknown => reasons.set(id, (reasons.get(id) ?? new Set()).add(reason));
  // An item's live restrictions are reported first. Those of its draft are reported only if it loses no live one.
  for (const lift of lifts) if (!lift.inDraft) note(lift.item, describeLift(lift));
  const exposedLive = new Set(reasons.keys());
  for (const { item } of lifts)
    if (exposedLive.has(item.id) && item.draft?.some(languageOfEdit))
      note(item, 'A drafted text waits, which was written under that restriction.');
  for (const lift of lifts) if (!exposedLive.has(lift.item.id)) note(lift.item, describeLift(lift));
  for (const item of after.items.values()) {
    const parent = isDependent(item) ? after.item(item.parent as string) : undefined;
    if (parent && exposedLive.has(parent.id) && !reasons.has(item.id))
      note(item, `It follows its parent, item ${parent.id}.`);
  }
  return [...reasons]
    .sort(([a], [b]) => a - b)
    .map(([id, sentences]) => {
      const item = after.items.get(id) as Item;
      return { id, uuid: item.uuid, label: originalOf(item).label, reasons: [...sentences] };
    });
}

/** The label has escapes, so that one with a line break cannot pass for a line of the report. */
export const describeExposure = ({ id, label, reasons }: Exposure): string =>
  `${JSON.stringify(label)} (${id}): ${reasons.join(' ')}`;

/** A write was refused, because it would lift restrictions that it does not name. */
export class WouldWiden extends ScopewiseError {
  constructor(
    readonly exposures: readonly Exposure[],
    remedy: string | undefined,
  ) {
    super(
      'WOULD_WIDEN',
      [
        'This would lift restrictions that it does not name, so nothing was changed. It would expose:',
        listProblems(exposures, (exposure) => `  ${describeExposure(exposure)}`),
        ...(remedy ? [remedy] : []),
        'To apply it as it is, pass allowWidening, or --allow-widening to a command.',
      ].join('\n'),
    );
  }
}
