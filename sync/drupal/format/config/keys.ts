import type { z } from 'zod';
import { ScopewiseError } from '../../../../src/catalog/errors.ts';
import type { SelectionMode } from '../../../../src/catalog/settings.ts';
import type { YamlNode } from '../yaml/node.ts';
import { setInOrder, type Tree, type TreeMap } from '../yaml/tree.ts';
import { safeText } from '../yaml/write.ts';

/** How one of our fields is read from and written to a key of Drupal's config. */
export interface ConfigKey<Value> {
  /** The key's names in different releases. A new key gets the first. */
  names: readonly [string, ...string[]];
  /** It only limits an amount, so going without it opens no item to anyone. */
  isLimit?: boolean;
  read(at: YamlNode): Value;
  write(value: Value): Tree | undefined;
}

export type OnUnusable = (error: ScopewiseError) => void;

/** For reading stored config again, since the pull that read it first has reported the limit. */
export const ignoreUnusable: OnUnusable = () => undefined;

export type ConfigKeys<Fields> = { [Field in keyof Fields]: ConfigKey<Fields[Field]> };

export const flagKey = (...names: ConfigKey<boolean>['names']): ConfigKey<boolean> => ({
  names,
  read: (at) => at.flag(),
  write: (value) => value,
});

export const numberKey = (schema: z.ZodType<number>, ...names: ConfigKey<number>['names']): ConfigKey<number> => ({
  names,
  isLimit: true,
  read: (at) => at.number(schema),
  write: (value) => value,
});

export const textKey = (schema: z.ZodType<string>, name: string): ConfigKey<string> => ({
  names: [name],
  read: (at) => at.text(schema),
  write: safeText,
});

/** Null is written by leaving the key out. */
export const orNull = <Value>(key: ConfigKey<Value>): ConfigKey<Value | null> => ({
  ...key,
  read: (at) => (at.isSet ? key.read(at) : null),
  write: (value) => (value === null ? undefined : key.write(value)),
});

export const MODE_NAMES: Readonly<Record<string, SelectionMode>> = {
  minimal: 'MINIMAL',
  relevant: 'RELEVANT',
  broad: 'BROAD',
  match_all: 'BROAD',
};

/** Reads the fields whose keys have a value. With `onUnusable`, a limit that cannot be used goes there and is left out. */
export function readKeys<Fields>(
  keys: ConfigKeys<Fields>,
  document: YamlNode,
  onUnusable?: OnUnusable,
): Partial<Fields> {
  return Object.fromEntries(
    Object.entries<ConfigKey<unknown>>(keys).flatMap(([field, key]) => {
      const at = document.get(...key.names);
      try {
        return at.tree === undefined || at.tree === null ? [] : [[field, key.read(at)]];
      } catch (error) {
        if (!key.isLimit || !onUnusable || !(error instanceof ScopewiseError)) throw error;
        onUnusable(error);
        return [];
      }
    }),
  ) as Partial<Fields>;
}

/** Writes each field whose value differs from the one in `had`, so that the other keys stay exactly as they are. */
export function writeKeys<Fields>(
  keys: Partial<ConfigKeys<Fields>>,
  document: TreeMap,
  values: Fields,
  had: Partial<Fields>,
): void {
  const entries = Object.entries(keys) as [keyof Fields, ConfigKey<unknown> | undefined][];
  const order = entries.flatMap(([, key]) => key?.names ?? []);
  for (const [field, key] of entries) {
    if (!key || values[field] === had[field]) continue;
    setInOrder(document, key.names.find((name) => document.has(name)) ?? key.names[0], key.write(values[field]), order);
  }
}
