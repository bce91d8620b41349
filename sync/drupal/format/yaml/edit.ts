import type { YamlNode } from './node.ts';
import type { Tree } from './tree.ts';

/**
 * A list that means `wanted`, as near as can be to the one at `list`: values that stay keep their place and spelling.
 * `write` gives nothing for a value that cannot be written.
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
