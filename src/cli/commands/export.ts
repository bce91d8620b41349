import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { isCatalogFile, isJsonFile } from '../../catalog/file/read.ts';
import { badFile } from '../../catalog/file/text-file.ts';
import { formatCatalogFile } from '../../catalog/file/write.ts';
import { writeWhole } from '../../catalog/file/write-whole.ts';
import { count } from '../../common/lists.ts';
import { exportFolder } from '../drupal/folder.ts';
import { refuseDrupalFlags, targetOption } from '../drupal/options.ts';
import { example, type JsonOption, jsonOption, report } from '../output.ts';
import { withStore } from '../with-store.ts';

async function exportFile(path: string, options: JsonOption): Promise<void> {
  refuseDrupalFlags(options, path);
  const { head, catalog } = await withStore(({ head, snapshot }) => ({ head, catalog: snapshot.catalog }));
  if ((head.version === 0 || head.example) && existsSync(path))
    throw badFile(
      path,
      undefined,
      'It exists, and the database has no catalog of your own to replace it with. Did you mean "import"? Or check DATABASE_URL.',
    );
  await writeWhole(path, formatCatalogFile(catalog, isJsonFile(path) ? 'json' : 'yaml'));
  const [items, agents] = [catalog.items.size, catalog.agents.size];
  report(options, { path, items, agents }, () => [
    `Wrote ${count(items, 'item')} and ${count(agents, 'agent')} to ${path}.`,
  ]);
}

export const exportCommand = new Command('export')
  .description('write the catalog as a file, or as a folder of Drupal files')
  .argument('<path>', 'a .json, .yml or .yaml file; anything else is a folder')
  .addOption(targetOption())
  .addOption(jsonOption())
  .addHelpText('after', example('scopewise export catalog.yaml'))
  .action((path, options) => (isCatalogFile(path) ? exportFile : exportFolder)(path, options));
