import { createHash } from 'node:crypto';
import type { YamlNode } from '../yaml/node.ts';
import { asMap, packTree, type Tree, type TreeMap } from '../yaml/tree.ts';

const HASHED_KEY = /^config_split_sequence_(?:\d+_)?(.*)$/;

const isCollection = (tree: Tree | undefined): tree is Tree[] | TreeMap => tree instanceof Map || Array.isArray(tree);

const isSame = (a: Tree | undefined, b: Tree | undefined): boolean =>
  isCollection(a) || isCollection(b) || typeof a === 'object'
    ? packTree(a ?? null) === packTree(b ?? null)
    : String(a) === String(b);

/**
 * Applies a `config_split.patch.*` file to a config object. The older keys `added` and `removed` say what the export
 * did, so they mean the reverse.
 */
export function withSplitPatch(tree: Tree, patch: YamlNode): Tree {
  if (!['adding', 'removing', 'added', 'removed'].some((key) => patch.has(key)))
    patch.fail('Expected the keys "adding" and "removing" of a config_split patch.');
  return withChange(tree, patch.get('removing', 'added'), patch.get('adding', 'removed'));
}

/**
 * Applies one level of a patch. Its removals and additions both name a list's entries by position, so the entries keep
 * their positions until both are done.
 */
function withChange(tree: Tree | undefined, removing: YamlNode | undefined, adding: YamlNode | undefined): Tree {
  const added = adding?.entries() ?? [];
  const isNewList = Array.isArray(adding?.tree) || added.some(([key]) => HASHED_KEY.test(key));
  const isList = asMap(tree).size > 0 ? Array.isArray(tree) : isNewList;
  const entries = asMap(tree);
  const keyOf = (key: string, part: YamlNode): string | undefined => (isList ? placeOf(asMap(tree), key, part) : key);
  const inner = new Map<string, { removing?: YamlNode; adding?: YamlNode }>();

  for (const [given, part] of removing?.entries() ?? []) {
    const key = keyOf(given, part);
    if (key === undefined && part.isCollection) part.fail('The config object has no entry that this belongs to.');
    if (key === undefined || !entries.has(key)) continue;
    if (part.isCollection && isCollection(entries.get(key))) inner.set(key, { removing: part });
    else if (isSame(entries.get(key), part.tree)) entries.delete(key);
  }
  for (const [index, [given, part]] of added.entries()) {
    const place = keyOf(given, part);
    const key = isList ? (rowOf(entries, place, part, inner.get(place ?? '')?.removing) ?? `new ${index}`) : given;
    if (part.isCollection) inner.set(key, { ...inner.get(key), adding: part });
    else entries.set(key, part.tree ?? null);
  }
  for (const [key, parts] of inner) {
    const value = withChange(entries.get(key), parts.removing, parts.adding);
    // An agent's row that has lost all of its values is removed. Any other key stays, with an empty list.
    if (idOf(entries.get(key)) !== undefined && isEmptyTree(value)) entries.delete(key);
    else entries.set(key, value);
  }
  return isList || entries.size === 0 ? [...entries.values()] : entries;
}

const idOf = (row: Tree | undefined): Tree | undefined => asMap(row).get('consumer_id') ?? asMap(row).get('id');

const isEmptyTree = (tree: Tree): boolean => isCollection(tree) && [...tree.values()].every(isEmptyTree);

/** config_split finds a plain value of a list by that value, and a row by its place, or by a hash of its place or UUID. */
function placeOf(list: TreeMap, key: string, part: YamlNode): string | undefined {
  if (!part.isCollection) return [...list].find(([, value]) => isSame(value, part.tree))?.[0];
  const hash = HASHED_KEY.exec(key)?.[1];
  if (hash === undefined) return list.has(key) ? key : undefined;
  return [...list].find(([place, row]) => {
    const uuid = asMap(row).get('uuid');
    return hash === hashOf(typeof uuid === 'string' ? `s:${Buffer.byteLength(uuid)}:"${uuid}";` : `i:${place};`);
  })?.[0];
}

/**
 * Finds the row that a patch adds to. If the patch names an agent, that agent's row is meant, wherever it is. The
 * position counts only if the patch names no agent, or renames the one in that position.
 */
function rowOf(
  list: TreeMap,
  place: string | undefined,
  part: YamlNode,
  removing: YamlNode | undefined,
): string | undefined {
  const id = idOf(part.tree);
  if (id === undefined || idOf(removing?.tree) !== undefined) return place;
  return [...list].find(([, row]) => isSame(idOf(row), id))?.[0];
}

/** The first 20 hex digits of the SHA-1 of a value that PHP has serialized, five at a time in base 32. */
const hashOf = (serialized: string): string =>
  createHash('sha1')
    .update(serialized)
    .digest('hex')
    .slice(0, 20)
    .replace(/.{5}/g, (digits) => Number.parseInt(digits, 16).toString(32));
