import type { Check } from '../catalog/check.ts';
import { ScopewiseError } from '../catalog/errors.ts';
import type { Selector } from '../choosing/selector.ts';
import type { Selection } from '../selection/selection.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import { oneLine } from '../selection/text.ts';
import type { Verdict } from '../selection/verdict.ts';

export interface CheckFailure {
  readonly message: string;
  /** The verdict behind it, if it is about an item. */
  readonly verdict?: Verdict;
}

export interface CheckResult {
  readonly check: Check;
  /** Undefined if the request is an error. */
  readonly selection: Selection | undefined;
  readonly failures: readonly CheckFailure[];
}

export async function runCheck(snapshot: Snapshot, check: Check, selector: Selector): Promise<CheckResult> {
  try {
    const selection = await selector(snapshot, check.request);
    return { check, selection, failures: failuresOf(check, selection) };
  } catch (error) {
    if (!(error instanceof ScopewiseError)) throw error;
    return { check, selection: undefined, failures: [{ message: error.message }] };
  }
}

function failuresOf({ expect }: Check, selection: Selection): CheckFailure[] {
  // An unknown item fails even an exclusion, or a mistyped id would pass for ever.
  const about = (reference: string, expectation: string, holds: (verdict: Verdict) => boolean): CheckFailure[] => {
    const verdict = selection.explain(reference);
    if (!verdict) return [{ message: `There is no item "${reference}".` }];
    if (holds(verdict)) return [];
    const found = verdict.outcome.toLowerCase() + (verdict.bucket ? ` in ${verdict.bucket}` : '');
    return [
      {
        message: `"${oneLine(verdict.translation.label)}" (${verdict.item.id}) should be ${expectation}, but is ${found}.`,
        verdict,
      },
    ];
  };
  const overBudget = expect.maxTokens !== null && selection.tokens > expect.maxTokens;
  return [
    ...expect.includes.flatMap((item) => about(item, 'delivered whole', ({ outcome }) => outcome === 'DELIVERED')),
    ...expect.excludes.flatMap((item) => about(item, 'left out', ({ placement }) => !placement)),
    ...expect.buckets.flatMap(({ item, bucket }) =>
      about(item, `in ${bucket}`, (verdict) => verdict.bucket === bucket),
    ),
    ...(overBudget
      ? [{ message: `The text should have at most ${expect.maxTokens} tokens, but has ${selection.tokens}.` }]
      : []),
  ];
}
