/** Who makes a write. */
export interface Author {
  /** Tells authors apart, since two keys can have the same name: `key:<id>`, `user:<login>` or `system:<job>`. */
  readonly id: string;
  readonly name: string;
}
