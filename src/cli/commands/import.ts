import { basename } from 'node:path';
import { Command } from 'commander';
import { planFileImport } from '../../catalog/file/plan-import.ts';
import { readCatalogFile } from '../../catalog/file/read.ts';
import { importLines, importReport } from '../import-report.ts';
import { example, type JsonOption, jsonOption, report, showProgress } from '../output.ts';
import { author, withStore } from '../with-store.ts';

interface ImportOptions extends JsonOption {
  dryRun?: boolean;
  prune?: boolean;
}

async function importFile(path: string, options: ImportOptions): Promise<void> {
  const { dryRun = false } = options;
  const { file, locating } = readCatalogFile(path);
  const commit = {
    author: author(),
    summary: `import ${basename(path)}`,
    dryRun,
    replacesExample: true,
    progress: showProgress(),
  };
  const committed = await withStore((store) =>
    store.commit(commit, (catalog) => locating(() => planFileImport(catalog, file, options))),
  );
  const result = await importReport(committed, dryRun);
  report(options, result, () => importLines(result));
}

export const importCommand = new Command('import')
  .description('import a catalog file, or a folder with Drupal files anywhere below it, in one transaction')
  .argument('<path>', 'a .json, .yml or .yaml file, or a folder')
  .option('--dry-run', 'report, with the impact on each agent, and store nothing')
  .option('--prune', 'for a catalog file: remove whatever the file does not have')
  .addOption(jsonOption())
  .addHelpText('after', example('scopewise import catalog.yaml --dry-run'))
  .action(importFile);
