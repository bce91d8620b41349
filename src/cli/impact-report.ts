import { Option } from 'commander';
import { readChooserModel } from '../choosing/model/configuration.ts';
import { createSelector } from '../choosing/selector.ts';
import { impactOf, type RequestImpact } from '../review/impact.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import { type CheckReport, checkLines, checkReport } from './check-report.ts';

export interface ImpactReport {
  requests: readonly RequestImpact[];
  brokenChecks: CheckReport[];
  mendedChecks: CheckReport[];
}

export const dryRunOption = (): Option =>
  new Option('--dry-run', 'report, with the impact on each agent, and store nothing');

/** What a dry run would change for the agents and checks. */
export async function impactReport({ before, after }: { before: Snapshot; after: Snapshot }): Promise<ImpactReport> {
  const { requests, broken, mended } = await impactOf(before, after, createSelector(readChooserModel(process.env)));
  return { requests, brokenChecks: broken.map(checkReport), mendedChecks: mended.map(checkReport) };
}

export function impactLines({ requests, brokenChecks, mendedChecks }: ImpactReport): string[] {
  const lines = [
    ...requests.flatMap(({ agent, check, language, tokensBefore, tokensAfter, changes }) => [
      `${check ? `check ${check}` : `agent ${agent}`} (${language}): ${tokensBefore} → ${tokensAfter} tokens`,
      ...changes.map(
        ({ kind, id, label, message }) => `  ${kind.toLowerCase().padEnd(8)}  ${label} (${id}). ${message}`,
      ),
    ]),
    ...[...brokenChecks, ...mendedChecks].flatMap(checkLines),
  ];
  return lines.length > 0
    ? ['Impact:', ...lines.map((line) => `  ${line}`)]
    : ["Impact: none on any agent's plain request or any check."];
}
