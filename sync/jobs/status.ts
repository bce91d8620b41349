import type { SyncRun } from '../../src/store/generated/sqlite/client.ts';
import type { Store } from '../../src/store/store.ts';
import { loadConflicts, loadSiteMemory } from '../drupal/memory/memory-store.ts';
import type { Release } from '../drupal/releases.ts';
import { type Conflict, describeConflict, localValue } from '../merge/conflict.ts';

export interface SyncStatus {
  release: Release | null;
  /** Newest first. */
  runs: SyncRun[];
  conflicts: (Conflict & { message: string; local: unknown })[];
}

export async function syncStatus({ db, snapshot: { catalog } }: Store, runs: number): Promise<SyncStatus> {
  return {
    release: (await loadSiteMemory(db)).release,
    runs: await db.syncRun.findMany({ orderBy: { id: 'desc' }, take: runs }),
    conflicts: (await loadConflicts(db)).map((conflict) => ({
      ...conflict,
      message: describeConflict(catalog, conflict),
      local: localValue(catalog, conflict),
    })),
  };
}
