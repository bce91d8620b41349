import type { z } from 'zod';
import { describeProblem, type Path } from '../../../../src/catalog/errors.ts';
import { badFile } from '../../../../src/catalog/file/text-file.ts';
import { LIMITS } from '../../../../src/catalog/limits.ts';
import { type Tree, Verbatim } from './tree.ts';

/** Makes the error for a fault at a place in a document. */
export type ErrorMaker = (path: Path, cause: string) => Error;

/** A value in a YAML document, with its path. A fault in the value is reported with its file and line. */
export class YamlNode {
  constructor(
    readonly tree: Tree | undefined,
    readonly errorAt: ErrorMaker,
    readonly path: Path = [],
  ) {}

  /** Drupal writes "not set" as a missing key, null or empty text. */
  get isSet(): boolean {
    return this.tree !== undefined && this.tree !== null && this.tree !== '';
  }

  get isCollection(): boolean {
    return this.tree instanceof Map || Array.isArray(this.tree);
  }

  fail(message: string): never {
    throw this.errorAt(this.path, describeProblem({ path: this.path, message }));
  }

  has(key: string): boolean {
    return this.tree instanceof Map && this.tree.has(key);
  }

  /** The value of the first of these keys that the map has. */
  get(key: string, ...otherNames: string[]): YamlNode {
    const isMap = this.tree instanceof Map;
    if (!isMap && this.isSet && !(Array.isArray(this.tree) && this.tree.length === 0))
      this.fail(`Expected keys such as "${key}". Check the indentation.`);
    const found = this.has(key) ? key : (otherNames.find((name) => this.has(name)) ?? key);
    return this.child(found, this.tree instanceof Map ? this.tree.get(found) : undefined);
  }

  entries(): [string, YamlNode][] {
    if (!this.isSet) return [];
    if (!(this.tree instanceof Map || Array.isArray(this.tree))) return this.fail('Expected a list or a map.');
    const entries = [...this.tree.entries()];
    if (entries.length > LIMITS.storedListLength)
      this.fail(`This has more than the limit of ${LIMITS.storedListLength} entries.`);
    return entries.map(([key, tree]) => [String(key), this.child(key, tree)]);
  }

  /** PHP writes a list with gaps as a map, so a map's values count too. */
  list(): YamlNode[] {
    return this.entries().map(([, node]) => node);
  }

  /** The scalar as text, even if it was left unquoted and looks like something else. */
  text(schema?: z.ZodType<string>): string {
    const { tree } = this;
    if (tree === undefined || tree === null) return this.fail('This is missing.');
    if (this.isCollection) this.fail('Expected text, not a list or a map.');
    if (tree instanceof Verbatim && tree.source.startsWith('!!binary')) this.fail('This is not UTF-8 text.');
    const text =
      tree instanceof Verbatim && typeof tree.value === 'number'
        ? tree.source
        : String(tree instanceof Verbatim ? tree.value : tree);
    return schema ? this.check(schema, text) : text;
  }

  number(schema: z.ZodType<number>): number {
    const value = this.tree instanceof Verbatim ? this.tree.value : this.tree;
    return this.check(schema, typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value);
  }

  /** Drupal would take `no` and `off` for true, so they are refused rather than guessed at. */
  flag(): boolean {
    const text = this.text().toLowerCase();
    // A recipe's input that is false arrives as empty text.
    return /^(true|1|false|0|)$/.test(text)
      ? text === 'true' || text === '1'
      : this.fail(`Expected true or false, not "${text}".`);
  }

  oneOf<Value>(meanings: Readonly<Record<string, Value>>): Value {
    const text = this.text().trim().toLowerCase();
    if (!Object.hasOwn(meanings, text))
      this.fail(`Expected one of ${Object.keys(meanings).join(', ')}, not "${text}".`);
    return meanings[text] as Value;
  }

  /** Gives this node if its value is set, and otherwise undefined. */
  optional(): YamlNode | undefined {
    return this.isSet ? this : undefined;
  }

  check<Value>(schema: z.ZodType<Value>, value: unknown): Value {
    const result = schema.safeParse(value);
    return result.success ? result.data : this.fail(result.error.issues[0]?.message ?? 'This is not valid.');
  }

  private child(key: string | number, tree: Tree | undefined): YamlNode {
    return new YamlNode(tree, this.errorAt, [...this.path, key]);
  }
}

/** Makes a node of a tree that came from no file, so its errors have no line. */
export const nodeOf = (tree: Tree | undefined, name: string): YamlNode =>
  new YamlNode(tree, (_path, cause) => badFile(name, undefined, cause));
