import { liveValue, nameOfEdit } from '../catalog/draft.ts';
import { type Item, originalOf } from '../catalog/item.ts';
import type { ObjectChange } from '../catalog/writes/object-change.ts';
import { differences as differingPaths, isFields, same, valueAt } from '../common/field-paths.ts';
import { asText, type Difference } from './diff.ts';

export type Action =
  'CREATED' | 'UPDATED' | 'DRAFTED' | 'DISCARDED' | 'PUBLISHED' | 'UNPUBLISHED' | 'DELETED' | 'ERASED' | 'REVOKED';

/** What a commit did to one object, for a person. */
export interface DescribedChange {
  readonly action: Action;
  /** The item's id, if the object is an item. */
  readonly itemId: number | undefined;
  /** The object's label or name, if it has one. */
  readonly label: string | undefined;
  readonly differences: readonly Difference[];
}

export function describeChange({ kind, before, after }: ObjectChange): DescribedChange {
  const whole = after ? (before ? undefined : 'CREATED') : before ? 'DELETED' : 'ERASED';
  if (kind === 'item') return describeItemChange(whole, before as Item | undefined, after as Item | undefined);
  const { label, name, revoked } = (after ?? before ?? {}) as { label?: string; name?: string; revoked?: boolean };
  return {
    action: whole ?? (revoked && !valueAt(before, ['revoked']) ? 'REVOKED' : 'UPDATED'),
    itemId: undefined,
    label: label ?? name,
    differences: compare({ ...before, id: undefined }, { ...after, id: undefined }),
  };
}

function describeItemChange(
  whole: Action | undefined,
  before: Item | undefined,
  after: Item | undefined,
): DescribedChange {
  const liveSide = (item: Item | undefined): object => ({ ...item, id: undefined, uuid: undefined, draft: undefined });
  const live = compare(liveSide(before), liveSide(after));
  const names = new Map(
    [...(before?.draft ?? []), ...(after?.draft ?? [])].map((edit) => [nameOfEdit(edit), edit.path]),
  );
  const draftedValue = (item: Item | undefined, name: string): unknown =>
    item?.draft?.find((edit) => nameOfEdit(edit) === name)?.value;
  let wentLive = false;
  const drafted = [...names].flatMap(([name, path]) => {
    const [old, current] = [draftedValue(before, name), draftedValue(after, name)];
    if (same(old, current)) return [];
    // A drafted edit that has been published is already listed as a live difference.
    if (current === undefined && after && same(old, liveValue(after, path))) {
      // Once texts are erased, a publish and a discard look alike.
      wentLive = live.length > 0;
      return [];
    }
    return { ...differenceAt(path, old === undefined ? valueAt(before, path) : old, current), draft: true };
  });

  const becomes = (published: boolean): boolean =>
    live.some(
      ({ field, before: from, after: to }) => field === 'status' && (published ? to : from) === 'PUBLISHED' && to,
    );
  const draftAction = drafted.some((difference) => difference.after !== undefined) ? 'DRAFTED' : 'DISCARDED';
  const liveAction = wentLive || becomes(true) ? 'PUBLISHED' : becomes(false) ? 'UNPUBLISHED' : 'UPDATED';
  const item = after ?? before;
  return {
    action: whole ?? (live.length === 0 && drafted.length > 0 ? draftAction : liveAction),
    itemId: item?.id,
    label: item && originalOf(item).label,
    differences: [...live, ...drafted],
  };
}

function differenceAt(path: readonly string[], from: unknown, to: unknown): Difference {
  const isText = path[0] === 'translations';
  return {
    field: (isText ? path.slice(2) : path).join('.'),
    language: isText ? path[1] : undefined,
    before: asText(from),
    after: asText(to),
  };
}

/**
 * Lists the differences field by field. That includes an object that only one side has, whose fields without a value
 * are left out.
 */
function compare(before: unknown, after: unknown, at: readonly string[] = []): Difference[] {
  return differingPaths(before, after, at).flatMap(({ path, from, to }) => {
    const isOneSided = from === undefined || to === undefined;
    if (isOneSided && isFields(from ?? to)) return compare(from ?? {}, to ?? {}, path);
    return isOneSided && ((from ?? to ?? '') === '' || (from ?? to) === false) ? [] : differenceAt(path, from, to);
  });
}
