import type { z } from 'zod';
import { type ErrorCode, InvalidInput, type Path, type Problem } from './errors.ts';

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  code?: ErrorCode,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new InvalidInput(result.error.issues.flatMap(problemsOfIssue), code);
}

export const fieldsTakingNull = ({ shape }: z.ZodObject): string[] =>
  Object.entries<z.ZodType>(shape).flatMap(([field, schema]) => (schema.safeParse(null).success ? field : []));

function problemsOfIssue(issue: z.core.$ZodIssue): Problem[] {
  const path = issue.path as Path;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: 'Unknown key. Check its spelling and indentation.',
    }));
  }
  const cause = issue.code === 'invalid_key' ? (issue.issues[0] ?? issue) : issue;
  return [{ path, message: boundPassed(cause) ?? plainly(cause.message) }];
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

const UNITS: Readonly<Record<string, string>> = { string: ' characters', array: ' entries' };

/**
 * Words a passed limit plainly, in place of zod's "expected string to have <=255 characters". A message that a schema
 * gives itself is kept.
 */
function boundPassed(issue: z.core.$ZodIssue): string | undefined {
  if (!/^Too (big|small): expected/.test(issue.message)) return undefined;
  if (issue.code === 'too_big' && issue.inclusive)
    return `Too big. The most is ${issue.maximum.toLocaleString('en')}${UNITS[issue.origin] ?? ''}.`;
  if (issue.code !== 'too_small' || !issue.inclusive) return undefined;
  return issue.origin in UNITS && issue.minimum === 1
    ? 'This cannot be empty.'
    : `Too small. The least is ${issue.minimum.toLocaleString('en')}${UNITS[issue.origin] ?? ''}.`;
}
