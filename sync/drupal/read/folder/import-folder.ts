import type { ImportPlan } from '../../../../src/catalog/writes/import-report.ts';
import type { Store } from '../../../../src/store/store.ts';
import type { MergeOptions } from '../../../merge/plan-merge.ts';
import type { Pulled, PullOptions } from '../../../run/pull.ts';
import { planWithoutDatabase, pull } from '../../../run/pull.ts';
import type { DrupalOptions } from '../../adapter/drupal-source.ts';
import { drupalSource } from '../../adapter/drupal-source.ts';
import { folderReader } from './folder.ts';

/** Merges a folder of Drupal's files into the catalog. */
export const importDrupalFolder = (
  store: Store,
  folder: string,
  options: PullOptions & DrupalOptions,
): Promise<Pulled> => pull(store, drupalSource(folderReader(folder), options), options);

/** Plans what a folder of Drupal's files gives an empty catalog. It needs no database. */
export const planFolderImport = (folder: string, options: MergeOptions & DrupalOptions = {}): Promise<ImportPlan> =>
  planWithoutDatabase(drupalSource(folderReader(folder), options), options);
