import { empty, join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Client } from './connection.ts';

/**
 * Runs up to a page of queries as one statement, and gives the rows of each. All must select the same columns.
 * Each query keeps its own LIMIT, so the database reads no more of a long list than it would for that query alone;
 * a window function, like Prisma's nested `take`, would read the whole list. SQLite may give integers as bigints.
 *
 * @param order Orders the rows of each query again, since a union need not keep their order.
 */
export async function queryEach<Row>(db: Client, queries: readonly Sql[], order?: Sql): Promise<Row[][]> {
  const parts = queries.map((query, index) => sql`SELECT ${raw(String(index))} AS "part", q.* FROM (${query}) q`);
  const rows = await db.$queryRaw<(Row & { part: number | bigint })[]>(
    sql`${join(parts, ' UNION ALL ')} ${order ? sql`ORDER BY ${order}` : empty}`,
  );
  const results = queries.map((): Row[] => []);
  for (const row of rows) results[Number(row.part)]?.push(row);
  return results;
}
