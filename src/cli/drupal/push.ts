import { createInterface } from 'node:readline/promises';
import { Command } from 'commander';
import type { PushReport } from '../../../sync/drupal/write/push/push.ts';
import { ScopewiseError } from '../../catalog/errors.ts';
import { count } from '../../common/lists.ts';
import { noticeLines } from '../import-report.ts';
import { example, type JsonOption, jsonOption, print, report } from '../output.ts';
import { author, withStore } from '../with-store.ts';

interface PushFlags extends JsonOption {
  drush?: string;
  as?: string;
  yes?: boolean;
}

const planLines = ({ changes, notices }: PushReport): string[] => [
  ...changes.map(
    ({ action, object, fields }) => `${action}  ${object}${fields.length > 0 ? `: ${fields.join(', ')}` : ''}`,
  ),
  ...noticeLines(notices),
  ...(changes.length + notices.length > 0 ? [''] : []),
];

function outcome({ changes, sent, source, account }: PushReport): string {
  if (changes.length === 0) return 'There is nothing to send.';
  return sent
    ? `Sent ${count(changes.length, 'change')} through ${source}, as the account ${JSON.stringify(account)}.`
    : 'Nothing was sent. To send this, repeat it with --yes.';
}

async function ask(plan: PushReport): Promise<boolean> {
  print(planLines(plan).join('\n'));
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal
    .question(
      `Send ${count(plan.changes.length, 'change')} to the site, as the account ${JSON.stringify(plan.account)}? [y/N] `,
    )
    .catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

async function run(options: PushFlags): Promise<void> {
  const [{ readSyncConfiguration }, { push }] = await Promise.all([
    import('../../../sync/jobs/environment.ts'),
    import('../../../sync/drupal/write/push/push.ts'),
  ]);
  const { drush } = readSyncConfiguration(process.env, { DRUSH: options.drush });
  if (!drush)
    throw new ScopewiseError(
      'BAD_CONFIGURATION',
      'A push goes through Drush. Give --drush, or set SCOPEWISE_SYNC_DRUSH.',
    );
  const asks = !options.yes && !options.json && process.stdin.isTTY && process.stdout.isTTY;
  let shown: PushReport | undefined;
  let agreed = options.yes ?? false;
  const confirm = async (plan: PushReport): Promise<boolean> => {
    if (asks) [shown, agreed] = [plan, await ask(plan)];
    return agreed;
  };
  const result = await withStore((store) => push(store, drush, { author: author(), account: options.as, confirm }));
  // Drupal may refuse an item after the question, and then the plan is shown again as it was carried out.
  report(options, result, () => [...(shown?.refused === result.refused ? [] : planLines(result)), outcome(result)]);
  if (result.refused > 0 && agreed) throw new ScopewiseError('CONFLICT', `Refused ${count(result.refused, 'change')}.`);
}

export const pushCommand = new Command('push')
  .description('send local changes to the site through Drush; it shows them, and sends nothing until confirmed')
  .option('--drush <command>', 'default: SCOPEWISE_SYNC_DRUSH')
  .option('--as <account>', 'the Drupal account to credit; default: "scopewise" if the site has it, or else user 1')
  .option('--yes', 'send without asking')
  .addOption(jsonOption())
  .addHelpText('after', example('scopewise sync push --drush "drush @prod"'))
  .action(run);
