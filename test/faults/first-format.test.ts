// The dump stands for the databases that users have. Once a release is out, it and the first migration never change.
// Before that, WRITE_DUMP=1 makes it anew.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { withLease } from '../../sync/lease.ts';
import { commandLine } from '../support/cli.ts';
import { newDatabase } from '../support/database.ts';
import { clientOf, serve } from '../support/server.ts';
import { exportFolder, readFiles, tempFolder } from '../sync/support.ts';
import { usedForEverything } from './every-table.ts';
import { plainSql } from './plain-sql.ts';
import { allRows } from './support.ts';

const [DUMP, FACTS] = ['sql', 'json'].map((ending) => join(import.meta.dirname, `fixtures/first-format.${ending}`));
const MIGRATION = '0001_first_format';
const schemaOf = (provider) =>
  readFileSync(packageFile(`prisma/migrations/${provider}/${MIGRATION}/migration.sql`), 'utf8');
const checksums = () =>
  Object.fromEntries(
    ['sqlite', 'postgresql'].map((name) => [name, createHash('sha256').update(schemaOf(name)).digest('hex')]),
  );

const EVERYTHING = `{
  catalogVersion
  items { nodes { id uuid translations { language label content tokens } draft { translations { content } }
    revisions { id draft commit { author summary createdAt } } } }
  agents { id subscriptions { scope values } }
  checks { id result { passed } }
  keys { id revokedAt rights { name level agents } }
  usageRecords { id createdAt text }
  syncRuns { id status created }
  syncConflicts { id }
  sync { release }
  preview(request: { agent: "writer", mode: BROAD, language: "fr" }) { text tokens }
}`;

function literal(value) {
  if (value instanceof Date) return `'${value.toISOString().replace('Z', '+00:00')}'`;
  return typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value).toUpperCase();
}

test.runIf(process.env.WRITE_DUMP)('writes the dump', async () => {
  const api = await usedForEverything();
  const answer = await api.data(EVERYTHING);
  const tables = await withLease(api.store, () => allRows(api.databaseUrl));
  Object.assign(tables.SyncLease[0], { host: 'elsewhere', pid: 1, expiresAt: new Date(0) });
  const inserts = Object.entries(tables).flatMap(([table, rows]) =>
    rows.map(
      (row) =>
        `INSERT INTO "${table}" ("${Object.keys(row).join('", "')}") VALUES (${Object.values(row).map(literal).join(', ')});\n`,
    ),
  );
  expect(Object.keys(tables).filter((table) => tables[table].length === 0)).toEqual([]);
  const write = (path, text) => writeFileSync(path, text.replace(/\/[^'"\s]*scopewise-test-\w+/g, '/srv/site'));
  write(DUMP, inserts.join(''));
  const rowCounts = Object.fromEntries(Object.entries(tables).map(([table, rows]) => [table, rows.length]));
  const facts = { checksums: checksums(), rowCounts, key: api.key.secret, answer };
  write(FACTS, `${JSON.stringify(facts, null, 2)}\n`);
});

const facts = () => JSON.parse(readFileSync(FACTS, 'utf8'));

async function firstFormat(url) {
  const { provider, run } = await plainSql(url);
  await run(`${schemaOf(provider)}
    CREATE TABLE _prisma_migrations (id TEXT PRIMARY KEY, checksum TEXT, migration_name TEXT, finished_at TIMESTAMPTZ,
      applied_steps_count INTEGER);
    INSERT INTO _prisma_migrations VALUES ('first', '${facts().checksums[provider]}', '${MIGRATION}', CURRENT_TIMESTAMP, 1);
    ${readFileSync(DUMP, 'utf8')}`);
  return url;
}

test('the first migration is as it was released', () => expect(checksums()).toEqual(facts().checksums));

test('a database of the first format opens whole', async () => {
  const DATABASE_URL = await firstFormat(await newDatabase());
  const rows = Object.entries(await allRows(DATABASE_URL)).map(([table, { length }]) => [table, length]);
  expect(Object.fromEntries(rows)).toMatchObject(facts().rowCounts);
  const api = await serve(undefined, { DATABASE_URL });
  expect(await api.data(EVERYTHING)).toEqual(facts().answer);
  expect((await clientOf(api.url, facts().key).send('{ __typename }')).status).toBe(200);
  const folder = tempFolder();
  await exportFolder(api.store, folder);
  expect(Object.values(readFiles(folder)).join()).toContain('ünïcödé');
  expect(await api.edit('publishItem', await api.item(1))).toMatchObject({ __typename: 'Saved' });
});

test('a backup of the first format restores whole', async () => {
  const cli = await commandLine();
  await firstFormat(`file:${join(cli.folder, 'old.db')}`);
  await cli.json('restore', 'old.db');
  const api = await serve(undefined, { DATABASE_URL: cli.databaseUrl });
  expect(await api.data(EVERYTHING)).toEqual({ ...facts().answer, catalogVersion: expect.any(String) });
});
