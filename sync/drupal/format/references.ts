/** References such as `drupal:12`, and the UUIDs that they stand for. Null says that the item is none of those here. */
export type IdMap = ReadonlyMap<string, string | null>;
