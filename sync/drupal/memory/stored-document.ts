import { nodeOf, type YamlNode } from '../format/yaml/node.ts';
import { unpackTree } from '../format/yaml/tree.ts';
import type { Memory } from './memory.ts';

export function storedDocument(memory: Memory, name: string): YamlNode | undefined {
  const stored = memory.config.get(name);
  return stored && nodeOf(unpackTree(stored.document), name);
}
