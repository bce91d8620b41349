/** What the product accepts at most. Lengths are in UTF-16 code units. */
export const LIMITS = {
  /** The largest integer that both databases and GraphQL's Int hold. */
  integer: 2 ** 31 - 1,
  nameLength: 255,
  /** A scope value, path, URL or pattern. */
  valueLength: 2_048,
  labelLength: 1_000,
  /** A purpose, description or prompt prefix. */
  noteLength: 20_000,
  contentLength: 1_000_000,
  taskLength: 100_000,
  /** Any list in a request. */
  requestListLength: 1_000,
  /** Any list in an item, agent, scope or setting. */
  storedListLength: 10_000,
  pageSize: 500,
  catalogFileBytes: 400 * 2 ** 20,
  /** Reading YAML takes many times the memory of reading JSON. */
  yamlFileBytes: 64 * 2 ** 20,
  yamlAliases: 1_000,
  nesting: 64,
} as const;
