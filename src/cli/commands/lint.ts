import { Command } from 'commander';
import { ScopewiseError } from '../../catalog/errors.ts';
import { lint } from '../../review/lint/index.ts';
import { count } from '../../selection/wording/lists.ts';
import { type FolderOptions, folderOptions } from '../drupal/options.ts';
import { noticeLines } from '../import-report.ts';
import { example, type JsonOption, jsonOption, report } from '../output.ts';
import { readSnapshot } from '../read-snapshot.ts';

async function lintCatalog(
  path: string | undefined,
  options: JsonOption & FolderOptions & { strict?: boolean },
): Promise<void> {
  const findings = lint(await readSnapshot(path, options)).map(
    ({ rule: { code, severity }, message, fix, entry, agent }) => ({
      code,
      severity,
      message,
      fix,
      item: entry?.item.id,
      agent,
    }),
  );
  const errors = findings.filter(({ severity }) => severity === 'ERROR').length;
  const summary = `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}.`;
  const labelled = findings.map((finding) => ({
    ...finding,
    message: `${finding.severity.toLowerCase()} ${finding.code}: ${finding.message}`,
  }));
  report(options, { findings }, () => [...noticeLines(labelled), '', summary].slice(1));
  if (errors > 0 || (options.strict && findings.length > 0))
    throw new ScopewiseError('INVALID', 'The catalog did not pass lint.');
}

export const lintCommand = new Command('lint')
  .description('find probable mistakes in the catalog, each with its fix; errors make it fail')
  .argument('[path]', 'a catalog file or a Drupal folder, to use no database')
  .option('--strict', 'fail on warnings too')
  .addOption(jsonOption())
  .addHelpText('after', example('scopewise lint catalog.yaml'))
  .action(lintCatalog);
for (const option of folderOptions()) lintCommand.addOption(option);
