import { Command } from 'commander';
import { ScopewiseError } from '../../catalog/errors.ts';
import { readConfig } from '../../config.ts';
import { canAsk, confirm } from '../confirm.ts';
import { example, type JsonOption, jsonOption, report } from '../output.ts';
import { author, withStore } from '../with-store.ts';

async function erase(reference: string, options: JsonOption & { yes?: boolean }): Promise<void> {
  const question = `Erase every text of the deleted item ${reference}? This cannot be undone.`;
  if (!options.yes && !(canAsk(options) && (await confirm(question))))
    throw new ScopewiseError('BAD_REQUEST', 'Nothing was erased. This cannot be undone, so it needs --yes.');
  const { eraseItem } = await import('../../../sync/jobs/erase-item.ts');
  const erased = await withStore((store) => eraseItem(store, readConfig(process.env).databaseUrl, author(), reference));
  report(options, erased, () => [
    `Erased the texts of item ${erased.id}. Earlier back-ups and exports still have them.`,
  ]);
}

export const eraseCommand = new Command('erase')
  .description("erase a deleted item's texts from the history, for good")
  .argument('<item>', 'its id or UUID')
  .option('--yes', 'erase without asking')
  .addOption(jsonOption())
  .addHelpText('after', example('scopewise erase 12 --yes'))
  .action(erase);
