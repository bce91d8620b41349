import { closest } from 'fastest-levenshtein';
import type { z } from 'zod';

export type ErrorCode =
  | 'BAD_REQUEST'
  | 'UNKNOWN_AGENT'
  | 'UNKNOWN_ITEM'
  | 'UNKNOWN_SCOPE'
  | 'NOT_SUBSCRIBABLE'
  | 'STRICT_VIOLATION'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  | 'INVALID'
  | 'CONFLICT'
  | 'IN_USE'
  | 'BAD_FILE'
  | 'BAD_CONFIGURATION'
  | 'SYNC_FAILED'
  | 'TOO_LARGE'
  | 'RATE_LIMITED'
  | 'UNAVAILABLE';

/** An expected failure. Its message is written for the user, and every interface shows it as it is. */
export class ScopewiseError extends Error {
  override readonly name: string = 'ScopewiseError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }
}

export type Path = readonly (string | number)[];

export interface Problem {
  path: Path;
  message: string;
}

const PROBLEMS_SHOWN = 20;

/** One line for each of the first problems. */
export function listProblems<P>(problems: readonly P[], describe: (problem: P) => string): string {
  const more = problems.length - PROBLEMS_SHOWN;
  return [...problems.slice(0, PROBLEMS_SHOWN).map(describe), ...(more > 0 ? [`… and ${more} more`] : [])].join('\n');
}

export function describeProblem({ path, message }: Problem): string {
  const place = path.map((key, i) => (typeof key === 'number' ? `[${key}]` : i ? `.${key}` : key)).join('');
  return place ? `${place}: ${message}` : message;
}

/** Input that cannot be used, with the place of each problem. */
export class InvalidInput extends ScopewiseError {
  constructor(
    readonly problems: readonly Problem[],
    code: ErrorCode = 'INVALID',
  ) {
    super(code, listProblems(problems, describeProblem));
  }
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  code?: ErrorCode,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new InvalidInput(result.error.issues.flatMap(problemsOfIssue), code);
}

/** Runs a step on a part of the input, and puts that part's place before the path of each problem. */
export function within<Result>(place: Path, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    throw new InvalidInput(
      error.problems.map(({ path, message }) => ({ path: [...place, ...path], message })),
      error.code,
    );
  }
}

function problemsOfIssue(issue: z.core.$ZodIssue): Problem[] {
  const path = issue.path as Path;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: 'Unknown key. Check its spelling and indentation.',
    }));
  }
  const cause = issue.code === 'invalid_key' ? (issue.issues[0] ?? issue) : issue;
  return [{ path, message: plainly(cause.message) }];
}

const KINDS: Readonly<Record<string, string>> = {
  array: 'a list, such as [a, b]',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number in plain digits, without quotes',
  object: 'a map of keys and values',
  record: 'a map of keys and values',
  string: 'text',
};

/** zod names JavaScript's types, which someone who writes a file need not know. */
function plainly(message: string): string {
  const [, expected = '', received] = /^Invalid input: expected (\w+), received (\w+)$/.exec(message) ?? [];
  const kind = KINDS[expected];
  if (!kind) return message;
  if (received === 'undefined') return `This is missing. Expected ${kind}.`;
  return received === 'null' ? `This has no value. Expected ${kind}.` : `Expected ${kind}.`;
}

/** A sentence that names the nearest known name, with a leading space; empty if no name is known. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const names = [...known].sort();
  return names.length > 0 ? ` Did you mean "${closest(name, names)}"?` : '';
}
