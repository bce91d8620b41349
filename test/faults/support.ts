import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { Database } from '../../src/store/database/database.ts';
import { pagesOf, TABLES } from '../../src/store/database/tables.ts';

export const SLOW = { timeout: 60_000, interval: 20 };

/** Seeded moments, from 0 up to `latestMs`. */
export const moments = (count, latestMs) =>
  fc.sample(fc.noBias(fc.integer({ min: 0, max: Math.ceil(latestMs) })), { seed: 9, numRuns: count });

export async function killAfter({ child, ended }, ms) {
  await Promise.race([setTimeout(ms), ended]);
  child.kill('SIGKILL');
  return ended;
}

/** Every row of every table, in an order that does not depend on the database. */
export async function allRows(url) {
  const database = await Database.open(url);
  const tables = {};
  for (const table of TABLES) {
    const rows = [];
    for await (const page of pagesOf(database.reader, table)) rows.push(...page);
    tables[table] = rows.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  }
  await database.close();
  return tables;
}
