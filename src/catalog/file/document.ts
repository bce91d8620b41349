import type { Path } from '../errors.ts';

/** A parsed file, before it is checked. */
export interface Document {
  value: unknown;
  /** The line on which the value at this path stands, or undefined if the file does not have it. */
  lineOf(path: Path): number | undefined;
}
