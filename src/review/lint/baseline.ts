import { z } from 'zod';
import { uuid } from '../../catalog/primitives.ts';
import type { LintFinding } from './index.ts';

const entrySchema = z.strictObject({
  // Any code is accepted, so that a baseline can still be read after one of its rules has been removed.
  code: z.string().trim().toUpperCase(),
  agent: z.string().nullish(),
  item: uuid.nullish(),
  about: z.array(z.string()).nullish(),
  /** The message is only for people who read the file. It is not compared, since its ids and token counts change. */
  message: z.string().nullish(),
});

export const baselineSchema = z.strictObject({ format: z.literal(1), findings: z.array(entrySchema) });

/** The findings that a team knows of and has chosen to live with. */
export type Baseline = z.output<typeof baselineSchema>;
type BaselineEntry = Baseline['findings'][number];

const entryOf = ({ rule, agent, entry, about, message }: LintFinding): BaselineEntry => ({
  code: rule.code,
  agent,
  item: entry?.item.uuid,
  about: about?.toSorted(),
  message,
});

/**
 * A finding has one key for each thing that it is about. So a finding that now covers more things counts as new, and
 * one that covers fewer does not.
 */
const keysOf = ({ code, agent, item, about }: BaselineEntry): string[] =>
  (about?.length ? about : [null]).map((subject) => JSON.stringify([code, agent, item, subject]).normalize());

/** The findings are sorted, so that the file's diff shows only those that came and went. */
export const baselineOf = (findings: readonly LintFinding[]): Baseline => ({
  format: 1,
  findings: findings.map(entryOf).sort((a, b) => (String(keysOf(a)) < String(keysOf(b)) ? -1 : 1)),
});

export interface Comparison {
  /** The findings that the baseline does not have. */
  fresh: readonly LintFinding[];
  known: number;
  /** How many of the baseline's findings are gone. */
  fixed: number;
}

export function compareWithBaseline(findings: readonly LintFinding[], baseline: Baseline): Comparison {
  const accepted = new Set(baseline.findings.flatMap(keysOf));
  const present = new Set(findings.map(entryOf).flatMap(keysOf));
  const fresh = findings.filter((finding) => !keysOf(entryOf(finding)).every((key) => accepted.has(key)));
  return {
    fresh,
    known: findings.length - fresh.length,
    fixed: baseline.findings.filter((entry) => !keysOf(entry).some((key) => present.has(key))).length,
  };
}
