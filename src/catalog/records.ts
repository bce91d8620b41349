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
