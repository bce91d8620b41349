import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { isCatalogFile, isJsonFile } from '../../catalog/file/read.ts';
import { formatCatalogFile } from '../../catalog/file/write.ts';
import { badFile } from '../../catalog/text-file.ts';
import { count } from '../../selection/wording/lists.ts';
import { exportFolder } from '../drupal/folder.ts';
import { targetOption } from '../drupal/options.ts';
import { example, type JsonOption, jsonOption, report } from '../output.ts';
import { withStore } from '../with-store.ts';

async function exportFile(path: string, options: JsonOption): Promise<void> {
  const catalog = await withStore((store) => store.snapshot.catalog);
  const text = formatCatalogFile(catalog, isJsonFile(path) ? 'json' : 'yaml');
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, text);
  } catch (error) {
    throw badFile(path, undefined, `It cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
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
