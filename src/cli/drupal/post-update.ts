import { Command } from 'commander';
import {
  allowBrokenChecksOption,
  endDryRun,
  type GuardFlags,
  requireDryRunForStrict,
  strictOption,
} from '../guard-options.ts';
import { dryRunOption, impactLines, impactReport } from '../impact-report.ts';
import { noticeLines } from '../import-report.ts';
import { example, type JsonOption, jsonOption, report } from '../output.ts';
import { author, withStore } from '../with-store.ts';

async function run(options: JsonOption & GuardFlags): Promise<void> {
  requireDryRunForStrict(options);
  const { dryRun = false, allowBrokenChecks } = options;
  const { postUpdate } = await import('../../../sync/drupal/post-update/post-update.ts');
  const result = await withStore((store) => postUpdate(store, { author: author(), dryRun, allowBrokenChecks }));
  const { changed, notices, plan } = result;
  const impact = dryRun ? await impactReport(result) : undefined;
  const ids = (items: readonly { id: number }[]): number[] => items.map(({ id }) => id);
  const agents = result.effects.map(({ agent, lost, unranked, isLeftWithoutSubscription }) => ({
    agent,
    lost: ids(lost),
    unranked: ids(unranked),
    isLeftWithoutSubscription,
  }));
  report(options, { dryRun, changed, stripped: plan.stripped, agents, notices, impact }, () =>
    changed
      ? [
          `Languages, site sections, entity types and taxonomy terms ${dryRun ? 'would only filter' : 'now only filter'}.`,
          ...noticeLines(notices),
          ...(impact ? ['', ...impactLines(impact), '', 'This was a dry run: nothing was stored.'] : []),
        ]
      : ['The catalog has had the post-update, so there is nothing to do.'],
  );
  endDryRun(result, options);
}

export const postUpdateCommand = new Command('post-update')
  .description("make the built-in context filters filter-only, and strip them from agents' subscriptions")
  .addOption(dryRunOption())
  .addOption(strictOption())
  .addOption(allowBrokenChecksOption())
  .addOption(jsonOption())
  .addHelpText('after', example('scopewise post-update --dry-run'))
  .action(run);
