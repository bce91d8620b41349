/** A scalar that is written back exactly as `source`: a float, a date, or text that Drupal would misread unquoted. */
export class Verbatim {
  constructor(
    readonly source: string,
    readonly value: string | number,
  ) {}
}

/** YAML as PHP holds it: maps keep the order of all their keys, and an empty map is an empty list. */
export type Tree = string | number | boolean | null | Verbatim | Tree[] | TreeMap;
export type TreeMap = Map<string, Tree>;

export const asMap = (tree: Tree | undefined): TreeMap => {
  if (tree instanceof Map) return new Map(tree);
  return new Map(Array.isArray(tree) ? tree.map((value, index) => [String(index), value]) : []);
};

export const asList = (tree: Tree | undefined): Tree[] => [...asMap(tree).values()];

export const mapOf = (record: Readonly<Record<string, Tree>>): TreeMap => new Map(Object.entries(record));

/** Sets a key where it stands, or else before the first key that follows it in `order`. `undefined` removes it. */
export function setInOrder(map: TreeMap, key: string, value: Tree | undefined, order: readonly string[] = []): void {
  if (value === undefined) map.delete(key);
  else if (map.has(key)) map.set(key, value);
  else {
    const later = order.includes(key) ? order.slice(order.indexOf(key) + 1) : [];
    const entries = [...map];
    const place = entries.findIndex(([other]) => later.includes(other));
    map.set(key, value);
    for (const [other, moved] of place < 0 ? [] : entries.slice(place)) {
      map.delete(other);
      map.set(other, moved);
    }
  }
}

/** A tree as text for the database. JSON objects would reorder integer keys, so maps are lists of pairs. */
export const packTree = (tree: Tree): string => JSON.stringify(packed(tree));

function packed(tree: Tree): unknown {
  if (tree instanceof Map) return { map: Array.from(tree, ([key, value]) => [key, packed(value)]) };
  if (tree instanceof Verbatim) return { source: tree.source, [typeof tree.value]: String(tree.value) };
  return Array.isArray(tree) ? tree.map(packed) : tree;
}

export const unpackTree = (text: string): Tree =>
  JSON.parse(text, (_key, value) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return value.map ? new Map(value.map) : new Verbatim(value.source, value.string ?? Number(value.number));
  });

/** What a live site sent as JSON. */
export function treeOfJson(value: unknown): Tree {
  if (Array.isArray(value)) return value.map(treeOfJson);
  if (typeof value !== 'object' || value === null) return (value ?? null) as Tree;
  return new Map(Object.entries(value).map(([key, inner]) => [key, treeOfJson(inner)]));
}
