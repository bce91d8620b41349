import { Option } from 'commander';
import type { Side } from '../../../sync/merge/conflict.ts';
import type { TargetRelease } from '../../../sync/releases.ts';
import { TARGET_RELEASES } from '../../../sync/releases.ts';

export interface FolderOptions {
  idMap?: string;
  assumeUnscoped?: boolean;
}

export interface MergeFlags extends FolderOptions {
  postUpdate?: boolean;
  prefer?: Lowercase<Side>;
  force?: boolean;
  restore?: boolean;
}

export interface TargetFlag {
  target?: TargetRelease;
}

export const preferOption = (): Option =>
  new Option('--prefer <side>', 'the side that wins conflicts').choices(['drupal', 'local']);

export const sideOf = (prefer: Lowercase<Side>): Side => (prefer === 'drupal' ? 'DRUPAL' : 'LOCAL');

export const targetOption = (): Option =>
  new Option('--target <release>', 'the release of ai_context to write for (default: the one imported)').choices(
    TARGET_RELEASES,
  );

/** For any command that reads a Drupal folder. */
export const folderOptions = (): Option[] => [
  new Option('--id-map <file>', "Drupal's item ids with their UUIDs: a JSON, YAML or CSV file, or 2=<uuid>,7=null"),
  new Option('--assume-unscoped', "take a scope that Drupal's export lost for no scope"),
];

/** For the commands that merge Drupal's data into the catalog. */
export const mergeOptions = (): Option[] => [
  ...folderOptions(),
  new Option('--post-update', 'run the post-update too'),
  preferOption(),
  new Option('--force', 'go ahead even if Drupal has removed most of its items'),
  new Option('--restore', "bring back Drupal's items and agents that were deleted here"),
];
