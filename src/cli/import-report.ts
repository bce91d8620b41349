import { type ImportPlan, type Notice, type Tallies, tally } from '../catalog/writes/import-report.ts';
import type { Exposure } from '../guard/exposures.ts';
import type { Committed } from '../store/store.ts';
import { type CheckReport, checkReport } from './check-report.ts';
import { type ImpactReport, impactLines, impactReport } from './impact-report.ts';

export interface ImportReport extends Tallies {
  dryRun: boolean;
  replacedExample: boolean;
  /** The commit's number in the history, or null if nothing was stored. */
  version: number | null;
  exposed: readonly Exposure[];
  brokenChecks: CheckReport[];
  notices: readonly Notice[];
  impact?: ImpactReport;
}

const NOTICES_OF_A_KIND = 20;

export async function importReport(committed: Committed<ImportPlan>, dryRun: boolean): Promise<ImportReport> {
  const { plan, before, replacedExample, version = null, exposed } = committed;
  const impact = dryRun ? await impactReport(committed) : undefined;
  const brokenChecks = committed.brokenChecks.map(checkReport);
  const tallies = tally(before.catalog, plan.changes);
  return { dryRun, replacedExample, version, ...tallies, exposed, brokenChecks, notices: plan.notices, impact };
}

export function importLines(report: ImportReport): string[] {
  const counts = (['items', 'agents', 'scopes', 'checks', 'settings'] as const).flatMap((kind) => {
    const { created, updated, unchanged, removed } = report[kind];
    const mentioned = kind === 'items' || created + updated + unchanged + removed > 0;
    return mentioned
      ? `${`${kind}:`.padEnd(10)}${created} created, ${updated} updated, ${unchanged} unchanged${removed ? `, ${removed} removed` : ''}`
      : [];
  });
  return [
    ...(report.replacedExample ? [`The example catalog ${report.dryRun ? 'would be' : 'was'} removed.`] : []),
    ...counts,
    ...noticeLines(report.notices),
    ...(report.impact ? ['', ...impactLines(report.impact)] : []),
    ...(report.dryRun ? ['', 'This was a dry run: nothing was stored.'] : []),
  ];
}

/** Groups the notices by their fix, so that each fix is printed once. */
export function noticeLines(notices: readonly Notice[]): string[] {
  const byFix = new Map<string, string[]>();
  for (const { fix, message } of notices) (byFix.get(fix) ?? byFix.set(fix, []).get(fix))?.push(message);
  return [...byFix].flatMap(([fix, messages]) => [
    '',
    ...messages.slice(0, NOTICES_OF_A_KIND).map((message) => `! ${message}`),
    ...(messages.length > NOTICES_OF_A_KIND
      ? [`! … and ${messages.length - NOTICES_OF_A_KIND} more; --json lists all.`]
      : []),
    `  Fix: ${fix}`,
  ]);
}
