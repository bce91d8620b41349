import { z } from 'zod';
import { BUCKETS } from './buckets.ts';
import { LIMITS } from './limits.ts';
import { choice, distinct, integer, itemReference, name, note, orNumber, text } from './primitives.ts';
import { requestSchema } from './request.ts';

const phrase = orNumber(text(LIMITS.valueLength).regex(/\P{White_Space}/u, 'Expected words cannot be blank.'));

const expectationsSchema = z
  .strictObject({
    /** Items that are delivered whole. */
    includes: distinct(itemReference).default([]),
    /** Items of which nothing is in the text. */
    excludes: distinct(itemReference).default([]),
    buckets: distinct(z.strictObject({ item: itemReference, bucket: choice(BUCKETS) })).default([]),
    /** Words or phrases that are in the text. */
    textIncludes: distinct(phrase).default([]),
    /** Words or phrases that are nowhere in the text. */
    textExcludes: distinct(phrase).default([]),
    maxTokens: integer(0).nullable().default(null),
  })
  .refine(
    ({ maxTokens, ...lists }) => maxTokens !== null || Object.values(lists).some((list) => list.length > 0),
    'A check needs at least one of includes, excludes, buckets, textIncludes, textExcludes and maxTokens.',
  );

export const checkSchema = z.strictObject({
  id: name,
  description: note.default(''),
  /** An edit or import that would break it is refused. */
  blocking: z.boolean().default(false),
  request: requestSchema,
  expect: expectationsSchema,
});

/** A saved request, and what its answer must be. */
export type Check = Readonly<z.output<typeof checkSchema>>;
