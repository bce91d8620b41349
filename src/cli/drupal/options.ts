import { Option } from 'commander';
import { TARGET_RELEASES, type TargetRelease } from '../../../sync/drupal/format/releases.ts';
import type { Side } from '../../../sync/merge/conflict.ts';
import { ScopewiseError } from '../../catalog/errors.ts';

/** The values of --prefer. */
export type Preference = 'drupal' | 'local';

export interface FolderOptions {
  idMap?: string;
  assumeUnscoped?: boolean;
}

export interface MergeFlags extends FolderOptions {
  postUpdate?: boolean;
  prefer?: Preference;
  force?: boolean;
  restore?: boolean;
}

export interface TargetFlag {
  target?: TargetRelease;
}

export const preferOption = (): Option =>
  new Option('--prefer <side>', 'the side that wins conflicts').choices(['drupal', 'local']);

export const sideOf = (prefer: Preference): Side => (prefer === 'drupal' ? 'SOURCE' : 'LOCAL');

export const targetOption = (): Option =>
  new Option('--target <release>', 'the release of ai_context to write for (default: the one imported)').choices(
    TARGET_RELEASES,
  );

/** The options of every command that reads a Drupal folder. */
export const folderOptions = (): Option[] => [
  new Option('--id-map <file>', "Drupal's item ids with their UUIDs: a JSON, YAML or CSV file, or 2=<uuid>,7=null"),
  new Option('--assume-unscoped', "take a scope that Drupal's export lost for no scope"),
];

/** The options of the commands that merge Drupal's data into the catalog. */
export const mergeOptions = (): Option[] => [
  ...folderOptions(),
  preferOption(),
  new Option('--force', 'go ahead even if Drupal has removed most of its items'),
  new Option('--restore', "bring back Drupal's items and agents that were deleted here"),
];

export const postUpdateOption = (): Option => new Option('--post-update', 'run the post-update too');

/** Refuses the flags that only a Drupal folder has a use for. Without `path`, the catalog is the stored one. */
export function refuseDrupalFlags(flags: object, path: string | undefined): void {
  const given = [...mergeOptions(), targetOption()].find((option) => option.attributeName() in flags);
  if (given)
    throw new ScopewiseError(
      'BAD_REQUEST',
      `${given.long} is for a Drupal folder, ${path === undefined ? 'and none was given' : `but ${path} names a catalog file`}.`,
    );
}
