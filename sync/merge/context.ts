import type { Catalog } from '../../src/catalog/catalog.ts';
import type { ChangeSet } from '../../src/catalog/writes/change-set.ts';
import type { Reading, SourceIdentity } from '../source.ts';
import type { WithBases } from '../state/state.ts';
import type { Merger } from './merger.ts';
import type { SetAside } from './set-aside.ts';

/** What every step of a merge works from. */
export interface MergeContext {
  catalog: Catalog;
  source: SourceIdentity;
  reading: Reading;
  state: WithBases;
  merger: Merger;
  setAside: SetAside;
  /** The items that were deleted here and that the merge brings back, as they last were. */
  restores?: ChangeSet;
}
