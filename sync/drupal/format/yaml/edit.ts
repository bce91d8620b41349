import type { YamlNode } from './node.ts';
import type { Tree } from './tree.ts';

/**
 * Edits a list so that it has the `wanted` values, and changes as little as it can: values that stay keep their place
 * and spelling. `write` gives undefined for a value that cannot be written.
 */
export function editList(
  list: YamlNode,
  wanted: readonly string[],
  read: (at: YamlNode) => string,
  write: (value: string) => Tree | undefined,
): Tree[] {
  const missing = new Set(wanted);
  const kept = list.list().filter((at) => at.isSet && missing.delete(read(at)));
  return [...kept.map(({ tree }) => tree), ...[...missing].map(write)].filter((tree) => tree !== undefined);
}
