import type { Catalog } from '../catalog.ts';
import { type ChangeSet, COLLECTIONS, type Collection, effectiveChanges } from './change-set.ts';
import type { PlannedWrite } from './restriction.ts';

/** Something that an import could not carry over or resolve, or that its user should know. */
export interface Notice {
  /** Stable, for scripts, such as `SCOPE_UNKNOWN`. */
  code: string;
  message: string;
  fix: string;
}

/** What an import would do. `changes` lists every object that the source has, changed or not. */
export interface ImportPlan extends PlannedWrite {
  notices: Notice[];
}

export interface Tally {
  created: number;
  updated: number;
  unchanged: number;
  removed: number;
}

export type Tallies = Record<Collection | 'settings', Tally>;

export function tally(catalog: Catalog, changes: ChangeSet): Tallies {
  const effective = effectiveChanges(catalog, changes);
  const none = (): Tally => ({ created: 0, updated: 0, unchanged: 0, removed: 0 });
  const tallies: Tallies = { items: none(), agents: none(), scopes: none(), checks: none(), settings: none() };
  if (changes.settings) tallies.settings[effective.settings ? 'updated' : 'unchanged']++;
  for (const collection of COLLECTIONS) {
    const current: { has(id: string | number): boolean } = catalog[collection];
    const differing: ReadonlyMap<string | number, unknown> | undefined = effective[collection];
    for (const [id, value] of changes[collection] ?? []) {
      if (value === null) tallies[collection].removed += Number(current.has(id));
      else if (!current.has(id)) tallies[collection].created++;
      else tallies[collection][differing?.has(id) ? 'updated' : 'unchanged']++;
    }
  }
  return tallies;
}
