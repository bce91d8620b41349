import { own } from './records.ts';

/** A field of an item, agent, scope or the settings, such as `['translations', 'fr', 'content']`. */
export type FieldPath = readonly string[];

type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

export const keysOf = (...objects: readonly Fields[]): string[] => [...new Set(objects.flatMap(Object.keys))];

/**
 * Compares two values deeply. The order of keys and of a list's values is ignored, since it has no meaning in a
 * catalog.
 */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    const values = new Set(a.map((value) => JSON.stringify(value)));
    return a.length === b.length && b.every((value) => values.has(JSON.stringify(value)));
  }
  return (
    isFields(a) &&
    isFields(b) &&
    Object.keys(a).every((key) => same(a[key], own(b, key))) &&
    Object.keys(b).every((key) => b[key] === undefined || Object.hasOwn(a, key))
  );
}

export const valueAt = (object: unknown, path: FieldPath): unknown =>
  path.reduce((value, key) => (isFields(value) ? own(value, key) : undefined), object);

/** A copy of the object with one field set to `value`. A value of `undefined` removes the field. */
export function withValueAt<Value>(object: Value, [key, ...rest]: FieldPath, value: unknown): Value {
  if (key === undefined) return value as Value;
  const fields = new Map(Object.entries(isFields(object) ? object : {}));
  const inner = withValueAt(fields.get(key), rest, value);
  if (inner === undefined) fields.delete(key);
  else fields.set(key, inner);
  return Object.fromEntries(fields) as Value;
}

export interface Difference {
  path: FieldPath;
  from?: unknown;
  to?: unknown;
}

/** The innermost fields in which two objects differ. */
export function differences(from: unknown, to: unknown, path: FieldPath = []): Difference[] {
  if (same(from, to)) return [];
  if (!isFields(from) || !isFields(to)) return [{ path, from, to }];
  return keysOf(from, to).flatMap((key) => differences(own(from, key), own(to, key), [...path, key]));
}

/**
 * Applies to `list` the change from `from` to `to`: adds the values that were added, and drops those that were removed.
 */
export function withListChange<Value>(list: readonly Value[], from: readonly Value[], to: readonly Value[]): Value[] {
  const [before, after] = [new Set(from), new Set(to)];
  const kept = list.filter((value) => after.has(value) || !before.has(value));
  return [...new Set([...kept, ...to.filter((value) => !before.has(value))])];
}
