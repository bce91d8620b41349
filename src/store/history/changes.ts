import type { ObjectChange } from '../../catalog/writes/object-change.ts';
import type { Client } from '../database/connection.ts';
import { type DefinitionKind, readDefinition } from '../definitions.ts';
import type { Change } from '../generated/sqlite/client.ts';
import { itemOf, loadRevisions, type WholeRevision } from '../revisions.ts';

/** How a `Change` row holds an item. */
export type ItemRevisions = readonly [revision: number, draftRevision: number | null];

export const writeItemRevisions = (revision: number | null | undefined, draftRevision: number | null): string | null =>
  revision ? JSON.stringify([revision, draftRevision]) : null;

export const readItemRevisions = (stored: string | null): ItemRevisions | undefined =>
  stored === null ? undefined : JSON.parse(stored);

/** The objects before and after each of these changes, in a few statements for all of them. */
export async function loadChanges(db: Client, rows: readonly Change[]): Promise<ObjectChange[]> {
  const states = rows.flatMap(({ kind, before, after }) =>
    kind === 'item' ? [before, after].map(readItemRevisions) : [],
  );
  const revisions = await loadRevisions(
    db,
    states.flatMap((state) => state?.filter((id) => id !== null) ?? []),
  );
  return rows.map(({ kind, subject, before, after }): ObjectChange => {
    const read = (stored: string | null): object | undefined => {
      if (stored === null) return undefined;
      if (kind === 'key') return JSON.parse(stored);
      if (kind !== 'item') return readDefinition(kind as DefinitionKind, subject, stored);
      const [live, draft] = readItemRevisions(stored) as ItemRevisions;
      return itemOf(revisions.get(live) as WholeRevision, revisions.get(draft));
    };
    return { kind: kind as ObjectChange['kind'], id: subject, before: read(before), after: read(after) };
  });
}
