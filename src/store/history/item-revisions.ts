import { empty, join, sqltag as sql } from '@prisma/client/runtime/client';
import { withDraftsPublished } from '../../catalog/draft.ts';
import { ScopewiseError } from '../../catalog/errors.ts';
import type { Item } from '../../catalog/item.ts';
import type { Client } from '../database/connection.ts';
import { queryEach } from '../database/query-each.ts';
import type { Revision } from '../generated/sqlite/client.ts';
import { itemOf, loadRevisions, type WholeRevision } from '../revisions.ts';

export type ListedRevision = Pick<Revision, 'id' | 'draft' | 'version'>;

export interface RevisionRange {
  readonly itemUuid: string;
  /** Only revisions with a lower id. */
  readonly below: number | undefined;
  readonly take: number;
}

/** The revisions in each of a page of ranges, newest first, in one statement. */
export async function listRevisions(db: Client, ranges: readonly RevisionRange[]): Promise<ListedRevision[][]> {
  const queries = ranges.map(
    ({ itemUuid, below, take }) => sql`SELECT "id", "draft", "version" FROM "Revision"
      WHERE "itemUuid" = ${itemUuid} ${below === undefined ? empty : sql`AND "id" < ${below}`}
      ORDER BY "id" DESC LIMIT ${take}`,
  );
  const lists = await queryEach<ListedRevision>(db, queries, sql`"id" DESC`);
  return lists.map((rows) =>
    rows.map((row) => ({ id: Number(row.id), draft: Boolean(row.draft), version: Number(row.version) })),
  );
}

export interface RevisionStep {
  /** The item as the revision before had it. A live revision skips drafts, and the first revision has none. */
  readonly before: Item | undefined;
  readonly after: Item;
}

/**
 * The item before and after each of a page of revisions, in a few statements for all of them. A draft is shown as it would have
 * been published, over the revision that was live then.
 */
export async function loadRevisionSteps(db: Client, ids: readonly number[]): Promise<(RevisionStep | Error)[]> {
  const earlier = await findEarlierIds(db, ids);
  const revisions = await loadRevisions(
    db,
    [...earlier].flatMap(([id, { live, previous }]) => [id, live ?? [], previous ?? []].flat()),
  );
  return ids.map((id) => {
    const { live = null, previous = null } = earlier.get(id) ?? {};
    const itemAt = (revision: WholeRevision): Item =>
      revision.draft ? withDraftsPublished(itemOf(revisions.get(live) as WholeRevision, revision)) : itemOf(revision);
    const [before, after] = [revisions.get(previous), revisions.get(id)];
    if (!after) return new ScopewiseError('NOT_FOUND', `There is no revision ${id}.`);
    return { before: before && itemAt(before), after: itemAt(after) };
  });
}

/** The item as one revision has it. */
export async function itemAtRevision(db: Client, id: number): Promise<Item> {
  const [step] = (await loadRevisionSteps(db, [id])) as [RevisionStep | Error];
  if (step instanceof Error) throw step;
  return step.after;
}

interface EarlierIds {
  /** The item's last live revision before this one. If `previous` is a draft, it lies over the same one. */
  readonly live: number | null;
  /** The revision that this one is compared with. */
  readonly previous: number | null;
}

async function findEarlierIds(db: Client, ids: readonly number[]): Promise<Map<number, EarlierIds>> {
  const latestEarlier = sql`SELECT max(e."id") FROM "Revision" e WHERE e."itemUuid" = r."itemUuid" AND e."id" < r."id"`;
  const rows = await db.$queryRaw<Record<'id' | keyof EarlierIds, number | bigint | null>[]>(sql`
    SELECT r."id", (${latestEarlier} AND NOT e."draft") AS "live", (${latestEarlier} AND (r."draft" OR NOT e."draft")) AS "previous"
    FROM "Revision" r WHERE r."id" IN (${join(ids)})`);
  return new Map(
    rows.map(({ id, live, previous }) => [
      Number(id),
      { live: Number(live) || null, previous: Number(previous) || null },
    ]),
  );
}
