import type { Author } from '../src/catalog/author.ts';
import { Catalog } from '../src/catalog/catalog.ts';
import { ScopewiseError } from '../src/catalog/errors.ts';
import type { ImportPlan } from '../src/catalog/import-report.ts';
import type { Transaction } from '../src/store/connection.ts';
import type { Progress } from '../src/store/pages.ts';
import type { Committed, Store } from '../src/store/store.ts';
import { type Lease, withLease } from './lease.ts';
import { EMPTY_MEMORY } from './memory.ts';
import { hasNews, loadMemory, saveMemory, withBases } from './memory-store.ts';
import type { Conflict, Side } from './merge/conflict.ts';
import { type MergeOptions, type MergePlan, planMerge } from './merge/plan-merge.ts';
import { type IdMap, surveyItems } from './merge/survey.ts';
import { emptySite } from './site.ts';
import { folderSource } from './sources/folder.ts';
import type { Source } from './sources/source.ts';

export interface PullOptions extends Omit<MergeOptions, 'decide'> {
  author: Author;
  dryRun?: boolean;
  idMap?: IdMap;
  /** The side that wins conflicts. */
  prefer?: Side;
  /** The ids of the conflicts that `prefer` is for; by default all. */
  only?: readonly string[];
  progress?: Progress;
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
  const { author, dryRun, progress } = options;
  const { catalog } = await store.refresh();
  const folder = source.folder?.();
  // The example makes way for an import, so files exported from it are not in the catalog.
  const links = await loadMemory(store.db, store.head.example ? undefined : folder);
  const site = await source.read({
    memory: links,
    catalog,
    onProgress: (done, total) => progress?.('Reading items', done, total),
  });
  const survey = surveyItems(site, links, options.idMap, (uuid) => Boolean(options.restore) && !catalog.item(uuid));
  const memory = await withBases(
    store.db,
    links,
    survey.findings.map(({ link }) => link.uuid),
  );

  return store.commit({ author, summary: source.description, dryRun, replacesExample: true, progress }, (current) => {
    const plan = planMerge(current, site, memory, survey, {
      ...options,
      decide: (conflict) => decide(conflict, options),
    });
    if (!hasNews(plan.remember)) return plan;
    return {
      ...plan,
      async alongside(tx: Transaction): Promise<void> {
        await lease?.assertHeld(tx);
        if (store.head.example) await tx.exportedFile.deleteMany();
        await saveMemory(tx, plan.remember, folder);
      },
    };
  });
}

function decide({ id, reason }: Conflict, { prefer, only }: PullOptions): Side | undefined {
  if (only) return only.includes(id) ? prefer : undefined;
  // Opening an item to everyone is never decided wholesale.
  return reason === 'LAST_VALUE_REMOVED' && prefer === 'DRUPAL' ? undefined : prefer;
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
  return pull(store, nothingNew, options);
}

/** What a Drupal folder gives an empty catalog. It needs no database. */
export async function planFolderImport(
  folder: string,
  options: Pick<PullOptions, 'idMap' | 'assumeUnscoped' | 'postUpdate'> = {},
): Promise<ImportPlan> {
  const site = await folderSource(folder).read({ memory: EMPTY_MEMORY, catalog: Catalog.empty });
  return planMerge(Catalog.empty, site, EMPTY_MEMORY, surveyItems(site, EMPTY_MEMORY, options.idMap), options);
}
