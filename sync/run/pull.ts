import { Catalog } from '../../src/catalog/catalog.ts';
import { ScopewiseError } from '../../src/catalog/errors.ts';
import type { Author } from '../../src/catalog/writes/author.ts';
import type { ChangeSet } from '../../src/catalog/writes/change-set.ts';
import type { ImportPlan } from '../../src/catalog/writes/import-report.ts';
import { restricts } from '../../src/guard/lifts.ts';
import { withCommitNotices } from '../../src/store/commit-notices.ts';
import type { Transaction } from '../../src/store/database/connection.ts';
import type { Progress } from '../../src/store/database/pages.ts';
import { type ExampleChoice, replacesExample } from '../../src/store/example.ts';
import { restoredItems } from '../../src/store/history/restored.ts';
import type { Committed, Store } from '../../src/store/store.ts';
import { emptySite } from '../drupal/adapter/site.ts';
import type { Source } from '../drupal/adapter/site-reader.ts';
import { EMPTY_MEMORY, type Memory } from '../drupal/memory/memory.ts';
import { hasNews, loadMemory, saveMemory, withBases } from '../drupal/memory/memory-store.ts';
import { folderSource } from '../drupal/read/folder/folder.ts';
import { type IdMap, surveyItems } from '../merge/changed-items.ts';
import type { Conflict, Side } from '../merge/conflict.ts';
import { type MergeOptions, type MergePlan, planMerge } from '../merge/plan-merge.ts';
import { type Lease, withLease } from './lease.ts';

export interface PullOptions extends Omit<MergeOptions, 'decide'> {
  author: Author;
  dryRun?: boolean;
  idMap?: IdMap;
  /** The side that wins conflicts. */
  prefer?: Side;
  /** The ids of the conflicts that `prefer` is for; by default all. */
  only?: readonly string[];
  progress?: Progress;
  /** By default it replaces the example, unless that has edits. */
  example?: ExampleChoice;
  /** Takes the changes that widen as a side effect too, which would otherwise become conflicts. */
  allowWidening?: boolean;
  /** A blocking check refuses it, unless it brings a restriction. Otherwise a broken check is only reported. */
  obeysChecks?: boolean;
}

export type Pulled = Committed<MergePlan>;

/** Merges what a source has into the catalog, in one transaction. An import of Drupal files is this too. */
export const pull = (store: Store, source: Source, options: PullOptions): Promise<Pulled> =>
  options.dryRun
    ? pullUnder(undefined, store, source, options)
    : withLease(store, (lease) => pullUnder(lease, store, source, options));

/** `pull`, for a caller that holds the lease. A dry run needs none. */
export async function pullUnder(
  lease: Lease | undefined,
  store: Store,
  source: Source,
  options: PullOptions,
): Promise<Pulled> {
  const { author, dryRun, progress, example = 'ASK' } = options;
  const { catalog } = await store.refresh();
  const folder = source.folder?.();
  // The example makes way for an import, so files exported from it are not in the catalog.
  const replacing = replacesExample(store.head, example);
  const links = await loadMemory(store.db, replacing ? undefined : folder);
  const site = await source.read({
    memory: options.restore ? withDeletedUnread(links, catalog) : links,
    catalog,
    onProgress: (done, total) => progress?.('Reading items', done, total),
  });
  const survey = surveyItems(site, links, options.idMap, (uuid) => Boolean(options.restore) && !catalog.item(uuid));
  const found = survey.findings.map(({ link }) => link.uuid);
  const memory = await withBases(store.db, links, found);

  const committed = await store.commit(
    { author, summary: source.description, dryRun, example, progress },
    async (current) => {
      const mergeWith = (known: Memory, restores?: ChangeSet): MergePlan =>
        planMerge(current, site, known, survey, {
          ...options,
          restores,
          decide: (conflict) => decide(conflict, options),
        });
      let merge = mergeWith(memory);
      // Only the first result shows which bases and which deleted items the merge needs to know.
      const restores = await restoredItems(store.db, current, merge.changes);
      if (merge.missingBases.length > 0 || restores.items?.size)
        merge = mergeWith(await withBases(store.db, links, [...found, ...merge.missingBases]), restores);
      const plan = {
        ...merge,
        overrides: { allowBrokenChecks: !options.obeysChecks || restricts(current, merge.changes) },
      };
      if (!hasNews(plan.remember)) return plan;
      return {
        ...plan,
        async alongside(tx: Transaction): Promise<void> {
          await lease?.assertHeld(tx);
          if (replacing) await tx.exportedFile.deleteMany();
          await saveMemory(tx, plan.remember, folder);
        },
      };
    },
  );
  return withCommitNotices(committed);
}

/** Makes the source read the items again that were deleted here, since what is remembered of one may have been erased. */
const withDeletedUnread = (memory: Memory, catalog: Catalog): Memory => ({
  ...memory,
  links: new Map(
    Array.from(memory.links, ([uuid, link]) => [
      uuid,
      catalog.item(uuid) ? link : { ...link, fileHash: null, liveHash: null },
    ]),
  ),
});

function decide({ id, reason, path }: Conflict, { prefer, only, allowWidening }: PullOptions): Side | undefined {
  const widens = reason === 'LAST_VALUE_REMOVED' || reason === 'WOULD_WIDEN';
  if (widens && allowWidening && !only) return 'DRUPAL';
  if (only) return only.includes(id) ? prefer : undefined;
  // Keeping ours would leave the item unpublished, with nothing to say so.
  if (reason === 'WOULD_WIDEN' && path[0] === 'translations') return undefined;
  // Opening an item to further requests is never decided wholesale.
  return widens && prefer === 'DRUPAL' ? undefined : prefer;
}

/** Settles conflicts, by default all, without reading Drupal again. */
export function resolveConflicts(
  store: Store,
  options: Pick<PullOptions, 'author' | 'dryRun' | 'only'> & { prefer: Side },
): Promise<Pulled> {
  const nothingNew: Source = {
    description: 'Resolve conflicts with Drupal',
    async read({ memory }) {
      const open = new Set(memory.conflicts.map(({ id }) => id));
      const unknown = options.only?.find((id) => !open.has(id));
      if (unknown !== undefined)
        throw new ScopewiseError(
          'NOT_FOUND',
          `There is no conflict "${unknown}". It is resolved, or Drupal has changed the field again.`,
        );
      if (open.size === 0) throw new ScopewiseError('NOT_FOUND', 'There are no conflicts.');
      return emptySite();
    },
  };
  return pull(store, nothingNew, { ...options, example: 'KEEP' });
}

/** What a Drupal folder gives an empty catalog. It needs no database. */
export async function planFolderImport(
  folder: string,
  options: Pick<PullOptions, 'idMap' | 'assumeUnscoped' | 'postUpdate'> = {},
): Promise<ImportPlan> {
  const site = await folderSource(folder).read({ memory: EMPTY_MEMORY, catalog: Catalog.empty });
  return planMerge(Catalog.empty, site, EMPTY_MEMORY, surveyItems(site, EMPTY_MEMORY, options.idMap), options);
}
