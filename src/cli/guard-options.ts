import { Option } from 'commander';
import { ScopewiseError } from '../catalog/errors.ts';
import type { Judgement, Overrides } from '../guard/guard.ts';
import type { ExampleChoice } from '../store/example.ts';

export interface GuardFlags extends Overrides {
  dryRun?: boolean;
  strict?: boolean;
}

export interface ExampleFlags {
  replaceExample?: boolean;
  keepExample?: boolean;
}

export const allowWideningOption = (): Option =>
  new Option('--allow-widening', 'apply it even if it lifts restrictions that it does not name');

export const allowBrokenChecksOption = (): Option =>
  new Option('--allow-broken-checks', 'apply it even if it breaks blocking checks');

export const strictOption = (): Option => new Option('--strict', 'with --dry-run: fail if it would break any check');

export const exampleOptions = (): Option[] => [
  new Option('--replace-example', 'remove the example catalog first, though it has edits').conflicts('keepExample'),
  new Option('--keep-example', 'keep the example catalog as your own'),
];

export const exampleChoiceOf = ({ replaceExample, keepExample }: ExampleFlags): ExampleChoice =>
  replaceExample ? 'REPLACE' : keepExample ? 'KEEP' : 'ASK';

/** Refuses `--strict` without `--dry-run`, where it would seem to guard a write that it cannot stop. */
export function requireDryRunForStrict({ strict, dryRun }: GuardFlags): void {
  if (strict && !dryRun)
    throw new ScopewiseError(
      'BAD_REQUEST',
      '--strict goes with --dry-run. To refuse a real write, give the check "blocking: true".',
    );
}

/** After its report, a dry run fails if the real one would be refused, and with `--strict` if it would break any check. */
export function endDryRun({ refusal, brokenChecks }: Judgement, { strict }: GuardFlags): void {
  if (refusal) throw refusal;
  if (strict && brokenChecks.length > 0)
    throw new ScopewiseError(
      'BREAKS_CHECK',
      `This would break: ${brokenChecks.map(({ check }) => check.id).join(', ')}.`,
    );
}
