import { statSync } from 'node:fs';
import type { DrupalOptions } from '../../../sync/drupal/adapter/drupal-source.ts';
import type { ExportReport } from '../../../sync/drupal/write/export/export.ts';
import { ScopewiseError } from '../../catalog/errors.ts';
import { isCatalogFile } from '../../catalog/file/read.ts';
import type { ImportPlan } from '../../catalog/writes/import-report.ts';
import { count } from '../../common/lists.ts';
import { type ExampleFlags, endDryRun, exampleChoiceOf, type GuardFlags } from '../guard-options.ts';
import { importLines, importReport, noticeLines } from '../import-report.ts';
import { type JsonOption, report, showProgress } from '../output.ts';
import { author, withStore } from '../with-store.ts';
import { type FolderOptions, type MergeFlags, sideOf, type TargetFlag } from './options.ts';

/** Whether a path is a Drupal folder rather than a catalog file. If nothing is there, the path's ending decides. */
export const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? !isCatalogFile(path);

async function withIdMap<Options extends FolderOptions>(
  options: Options,
): Promise<Omit<Options, 'idMap'> & Pick<DrupalOptions, 'idMap'>> {
  const { readIdMap } = await import('../../../sync/drupal/read/id-map.ts');
  return { ...options, idMap: options.idMap === undefined ? undefined : readIdMap(options.idMap) };
}

export async function planFolder(path: string, options: FolderOptions = {}): Promise<ImportPlan> {
  return (await import('../../../sync/drupal/read/folder/import-folder.ts')).planFolderImport(
    path,
    await withIdMap(options),
  );
}

export async function importFolder(
  path: string,
  options: MergeFlags & JsonOption & GuardFlags & ExampleFlags & { prune?: boolean },
): Promise<void> {
  if (options.prune)
    throw new ScopewiseError(
      'BAD_REQUEST',
      '--prune is for a catalog file. What a Drupal folder has lost is archived anyway.',
    );
  const { importDrupalFolder } = await import('../../../sync/drupal/read/folder/import-folder.ts');
  const given = {
    ...(await withIdMap(options)),
    prefer: options.prefer && sideOf(options.prefer),
    author: author(),
    example: exampleChoiceOf(options),
    obeysChecks: !options.allowBrokenChecks,
    progress: showProgress(),
  };
  const pulled = await withStore((store) => importDrupalFolder(store, path, given));
  const result = { ...(await importReport(pulled, options.dryRun ?? false)), conflicts: pulled.plan.conflicts.length };
  report(options, result, () => importLines(result));
  endDryRun(pulled, options);
}

export async function exportFolder(path: string, options: TargetFlag & JsonOption): Promise<void> {
  const { exportToDrupal } = await import('../../../sync/drupal/write/export/export.ts');
  const result = await withStore((store) =>
    exportToDrupal(store, path, { target: options.target, progress: showProgress() }),
  );
  report(options, result, () => exportLines(result));
}

export function exportLines({ folder, target, written, removed, skipped, unchanged, notices }: ExportReport): string[] {
  const counts = [
    `${count(written.length, 'file')} written`,
    `${unchanged} unchanged`,
    ...(removed.length ? [`${removed.length} removed`] : []),
    ...(skipped.length ? [`${skipped.length} skipped`] : []),
  ];
  return [`Exported for ${target} to ${folder}: ${counts.join(', ')}.`, ...noticeLines(notices)];
}
