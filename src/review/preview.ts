import { withDraftsPublished } from '../catalog/draft.ts';
import { type Edit, planEdits } from '../catalog/edits/index.ts';
import type { Item } from '../catalog/item.ts';
import { put } from '../catalog/writes/change-set.ts';
import { memoize } from '../common/memoize.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';

export interface Proposal {
  /** Publish every draft. */
  drafts?: boolean | null;
  edits?: readonly Edit[];
}

const hasDrafts = (item: Item): boolean =>
  item.draft !== null || Object.values(item.translations).some(({ status }) => status === 'DRAFT');

const withAllDrafts = memoize(
  (snapshot: Snapshot): Snapshot =>
    snapshot.with({ items: put([...snapshot.catalog.items.values()].filter(hasDrafts).map(withDraftsPublished)) }),
);

/** The snapshot as it would be after the proposal. Nothing is stored. */
export function previewOf(snapshot: Snapshot, { drafts, edits = [] }: Proposal): Snapshot {
  // An edit that is saved as a draft changes no selection, so a preview treats item edits as published.
  const live = edits.map(
    ([name, input]): Edit => [
      name,
      name === 'createItem' || name === 'updateItem' ? { publish: true, ...input } : input,
    ],
  );
  const edited = live.length > 0 ? snapshot.with(planEdits(snapshot.catalog, live)) : snapshot;
  return drafts ? withAllDrafts(edited) : edited;
}
