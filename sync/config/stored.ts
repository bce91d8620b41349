import type { Memory } from '../memory.ts';
import { type Cursor, cursorOn } from '../yaml/cursor.ts';
import { unpackTree } from '../yaml/tree.ts';

export function storedDocument(memory: Memory, name: string): Cursor | undefined {
  const stored = memory.config.get(name);
  return stored && cursorOn(unpackTree(stored.document), name);
}
