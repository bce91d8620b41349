import { badFile } from '../../src/catalog/text-file.ts';
import type { Memory } from '../memory.ts';
import { type Blame, Cursor } from '../yaml/cursor.ts';
import { type Tree, unpackTree } from '../yaml/tree.ts';

/** A cursor on a tree that has no lines to point at. */
export const cursorOn = (tree: Tree | undefined, name: string): Cursor =>
  new Cursor(tree, (_path, cause): ReturnType<Blame> => badFile(name, undefined, cause));

export function storedDocument(memory: Memory, name: string): Cursor | undefined {
  const stored = memory.config.get(name);
  return stored && cursorOn(unpackTree(stored.document), name);
}
