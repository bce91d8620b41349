import {
  type Difference,
  type FieldPath,
  isFields,
  keysOf,
  same,
  valueAt,
  withValueAt,
} from '../../src/common/field-paths.ts';
import { own } from '../../src/common/records.ts';
import type { ExportedFile } from '../drupal/memory/memory.ts';
import {
  type Conflict,
  type ConflictReason,
  conflictId,
  type Field,
  type Side,
  type Subject,
  subjectKey,
} from './conflict.ts';
import { restrictionRule } from './restrictions.ts';

/** Stands in a base for a field whose change is not to be taken unasked: it equals nothing, so it conflicts. */
export class Doubt {
  constructor(
    readonly reason: ConflictReason,
    readonly base: unknown,
  ) {}
}

/** The base of a field that is in conflict. A removed last value is no longer in doubt once Drupal has given another. */
function lastingBase({ reason, path, base }: Conflict, drupal: object): unknown {
  const isInDoubt = reason === 'LAST_VALUE_REMOVED' ? valueAt(drupal, path) === undefined : reason === 'EXPORT_UNDONE';
  return isInDoubt ? new Doubt(reason, base) : base;
}

/** Whether one field is the other, or holds it. */
const overlap = (a: FieldPath, b: FieldPath): boolean => a.every((key, at) => at >= b.length || key === b[at]);

export interface MergerOptions {
  /** Settles conflicts. */
  decide?(conflict: Conflict): Side | undefined;
  /** Brings back the items and agents that were deleted here. */
  restore?: boolean;
}

/** Merges field by field: a change on one side is taken, and a change on both is a conflict that keeps ours. */
export class Merger {
  /** The conflicts that stay open. */
  readonly conflicts: Conflict[] = [];
  /** Local edits that gave way to a restriction. */
  readonly overruled: Field[] = [];
  /** By object, the fields in which Drupal's own change, or a decision for Drupal, gave the value. */
  private readonly taken = new Map<string, FieldPath[]>();
  private readonly open = new Map<string, Conflict[]>();
  private readonly exported = new Map<string, Difference[]>();

  /** `exported` has the files that were changed after an export wrote them. */
  constructor(
    open: readonly Conflict[],
    exported: readonly ExportedFile[],
    private readonly options: MergerOptions,
  ) {
    for (const edit of exported.flatMap(({ edits }) => edits))
      this.exported.set(subjectKey(edit), [...(this.exported.get(subjectKey(edit)) ?? []), edit]);
    for (const conflict of open) this.open.set(subjectKey(conflict), [...this.openOf(conflict), conflict]);
  }

  /** `local` with Drupal's changes since `base`. A field that `drupal` lacks is unknown there, and stays as it is. */
  merge<Value extends object>(subject: Subject, lastRead: object, drupal: object, local: Value): Value {
    // A file that was edited after an export started from what we wrote. One that is back to the old value may just have been overwritten.
    const base = (this.exported.get(subjectKey(subject)) ?? []).reduce((fields, { path, from, to }) => {
      const isUndone = path.length > 0 && same(valueAt(drupal, path), from);
      return withValueAt(fields, path, isUndone ? new Doubt('EXPORT_UNDONE', to) : to) ?? fields;
    }, lastRead);
    // A conflict lasts because its field is still compared with the base that it arose from.
    const agreed = this.openOf(subject)
      .filter(({ path }) => path.length > 0 && (path.length === 1 || valueAt(base, path.slice(0, -1))))
      .reduce((fields, open) => withValueAt(fields, open.path, lastingBase(open, drupal)), base);
    const merged = Object.entries(drupal).map(([key, value]) => [
      key,
      this.field(subject, [key], valueAt(agreed, [key]), value, valueAt(local, [key])),
    ]);
    return { ...local, ...Object.fromEntries(merged) };
  }

  /** Whether an object that was deleted here comes back. It conflicts only if Drupal has changed it. */
  restores(subject: Subject, base: object, drupal: object): boolean {
    if (this.options.restore) return true;
    const open = this.openOf(subject).find(({ path }) => path.length === 0);
    if (same(open?.base ?? base, drupal)) return false;
    return this.sideOf({ ...subject, reason: 'DELETED_HERE', path: [], base: open?.base ?? base, drupal }) === 'DRUPAL';
  }

  /** Whether Drupal changed this field, or a part or the whole of it, and the merge took that change. */
  took({ path, ...subject }: Field): boolean {
    return (this.taken.get(subjectKey(subject)) ?? []).some((taken) => overlap(taken, path));
  }

  private field(subject: Subject, path: FieldPath, base: unknown, drupal: unknown, local: unknown): unknown {
    if (same(drupal, base) || same(drupal, local)) return local;
    if (isFields(drupal) && isFields(local)) {
      const merged = keysOf(local, drupal).map((key) => [
        key,
        this.field(subject, [...path, key], valueAt(base, [key]), own(drupal, key), own(local, key)),
      ]);
      return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
    }
    if (same(local, base)) return this.take(subject, path, drupal);
    const ruling = restrictionRule(path)?.(base, drupal, local) ?? { value: local, disputed: true };
    if (!same(ruling.value, local) && path[0] !== 'languages') this.overruled.push({ ...subject, path });
    // A rule may drop some of Drupal's value, but what is in doubt is never dropped unasked.
    if (!ruling.disputed && !(base instanceof Doubt && !same(ruling.value, drupal))) return ruling.value;
    const cause = base instanceof Doubt ? base : ({ reason: 'BOTH_CHANGED', base } as const);
    return this.sideOf({ ...subject, reason: cause.reason, path, base: cause.base, drupal }) === 'DRUPAL'
      ? this.take(subject, path, drupal)
      : ruling.value;
  }

  private take(subject: Subject, path: FieldPath, value: unknown): unknown {
    // A change that was held back for widening comes by again with every merge, and that is no new word from Drupal.
    const isHeldBack = this.openOf(subject).some((open) => open.reason === 'WOULD_WIDEN' && overlap(open.path, path));
    if (!isHeldBack) this.taken.set(subjectKey(subject), [...(this.taken.get(subjectKey(subject)) ?? []), path]);
    return value;
  }

  /** The decision on a conflict, if there is one. Otherwise it stays open. */
  sideOf(found: Omit<Conflict, 'id'>): Side | undefined {
    const conflict = { ...found, id: conflictId(found) };
    const side = this.options.decide?.(conflict);
    if (!side) this.conflicts.push(conflict);
    return side;
  }

  private openOf(subject: Subject): Conflict[] {
    return this.open.get(subjectKey(subject)) ?? [];
  }
}
