import { join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Client } from '../database/connection.ts';
import { queryEach } from '../database/query-each.ts';
import type { Change } from '../generated/sqlite/client.ts';
import { CHANGE_ORDER, type ChangeFilter } from './commits.ts';

/** The changes of one commit that pass a filter. A large import has 100,000. */
export interface ChangeList extends ChangeFilter {
  readonly version: number;
}

export interface ChangeRange extends ChangeList {
  readonly skip: number;
  readonly take: number;
}

const ORDER = raw(CHANGE_ORDER.flatMap((by) => Object.entries(by).map(([column, way]) => `"${column}" ${way}`)).join());

function rowsOf({ version, kind, subject, NOT }: ChangeList): Sql {
  const conditions = [sql`"version" = ${version}`];
  if (kind !== undefined) conditions.push(sql`"kind" = ${kind}`);
  if (subject !== undefined) conditions.push(sql`"subject" = ${subject}`);
  if (NOT) conditions.push(sql`"kind" <> ${NOT.kind}`);
  return sql`"Change" WHERE ${join(conditions, ' AND ')}`;
}

/** The changes in each of a page of ranges, in one statement. */
export async function listChanges(db: Client, ranges: readonly ChangeRange[]): Promise<Change[][]> {
  const queries = ranges.map(
    (range) => sql`SELECT * FROM ${rowsOf(range)} ORDER BY ${ORDER} LIMIT ${range.take} OFFSET ${range.skip}`,
  );
  const lists = await queryEach<Change>(db, queries, ORDER);
  return lists.map((rows) => rows.map((row) => ({ ...row, version: Number(row.version) })));
}

/** The length of each of a page of lists, in one statement. */
export async function countChanges(db: Client, lists: readonly ChangeList[]): Promise<number[]> {
  const queries = lists.map((list) => sql`SELECT count(*) AS "count" FROM ${rowsOf(list)}`);
  return (await queryEach<{ count: bigint }>(db, queries)).map(([row]) => Number(row?.count));
}
