/** Looks a user's key up without finding `constructor` and its like. */
export const own = <Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export const mapValues = <From, To>(
  record: Readonly<Record<string, From>>,
  convert: (value: From, key: string) => To,
): Record<string, To> => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value, key)]));

/** `base` with each value that `patch` gives; `undefined` gives none. */
export const patched = <Value extends object>(
  base: Value,
  patch: { [Key in keyof Value]?: Value[Key] | undefined },
): Value => ({
  ...base,
  ...Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined)),
});

export const omit = <Value>(record: Readonly<Record<string, Value>>, keys: readonly string[]): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));

/** Clients send null for a field that they leave out, at any depth. Only in the `kept` fields is null a value. */
export function omitNulls<Value>(value: Value, kept: readonly string[] = []): Value {
  if (Array.isArray(value)) return value.map((element) => omitNulls(element, kept)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const given = Object.entries(value).filter(([key, field]) => field !== null || kept.includes(key));
  return Object.fromEntries(given.map(([key, field]) => [key, omitNulls(field, kept)])) as Value;
}
