import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { TRANSIENT_TABLES } from '../../src/store/database/backup.ts';
import { TABLES } from '../../src/store/database/tables.ts';
import { queueRun } from '../../sync/run/runs.ts';
import { newItem } from '../server/support.ts';
import { example, item } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { clientOf, serve } from '../support/server.ts';
import { usedForEverything } from './every-table.ts';
import { plainSql } from './plain-sql.ts';
import { allRows, SLOW } from './support.ts';

async function backUp(databaseUrl) {
  const cli = await commandLine({ DATABASE_URL: databaseUrl });
  await cli.json('backup', 'backups/first.db');
  return { ...cli, file: join(cli.folder, 'backups/first.db') };
}

test('a restore brings back every row of every table, and keys, history and syncs go on', async () => {
  const source = await usedForEverything();
  const rows = await allRows(source.databaseUrl);
  expect((await (await plainSql(source.databaseUrl)).tables()).sort()).toEqual(
    [...TABLES, '_prisma_migrations'].sort(),
  );
  expect(TABLES.filter((table) => rows[table].length === 0)).toEqual(['SyncLease']);
  const { file, folder } = await backUp(source.databaseUrl);
  expect([readdirSync(join(folder, 'backups')), statSync(file).mode & 0o077]).toEqual([['first.db'], 0]);

  const target = await commandLine();
  expect(await target.json('restore', file)).toMatchObject({ items: 3, keys: 1 });
  expect(await allRows(target.databaseUrl)).toEqual({
    ...rows,
    ...Object.fromEntries(TRANSIENT_TABLES.map((table) => [table, []])),
    Head: [{ ...rows.Head[0], epoch: expect.not.stringMatching(rows.Head[0].epoch) }],
  });
  const restored = await serve(undefined, { DATABASE_URL: target.databaseUrl });
  expect(await clientOf(restored.url, source.key.secret).select({ mode: 'BROAD' })).toEqual(
    await source.key.select({ mode: 'BROAD' }),
  );
  expect(await restored.edit('createItem', newItem('Later'), 'item { id }')).toMatchObject({ item: { id: '5' } });
  const run = await queueRun(restored.store, { direction: 'PULL', trigger: 'COMMAND', source: 'test' });
  expect(run.id).toBeGreaterThan(rows.SyncRun.length);
});

test('a backup made during writes is of one moment, however many pages it takes', async () => {
  const three = { en: { label: 'A' }, fr: { label: 'B' }, de: { label: 'C' } };
  const api = await serve({ items: Array.from({ length: 700 }, (_, n) => ({ id: n + 1, translations: three })) });
  let isRunning = true;
  const backup = backUp(api.service.config.databaseUrl).finally(() => (isRunning = false));
  while (isRunning) await api.edit('createItem', newItem('Meanwhile'));
  const { Head, Commit, Item, Revision, TranslationRevision, TokenCount } = await allRows(
    `file:${(await backup).file}`,
  );
  const added = Head[0].version - 1;
  expect([Commit, Item, Revision, TranslationRevision, TokenCount].map(({ length }) => length - added)).toEqual([
    1, 700, 700, 2_100, 2_100,
  ]);
});

test('over a used database it needs --replace; a running server follows, and a revoked key stays revoked', async () => {
  const api = await serve({ items: [item(1, 'Old', { scope: { global: ['global'] } })] });
  const leaked = await api.withKey({ level: 'EDITOR' });
  const { file, run, json } = await backUp(api.service.config.databaseUrl);
  const then = await api.select({}, 'text catalogVersion');
  await api.edit('deleteItem', await api.item(1));
  await api.data('mutation ($id: ID!) { revokeKey(id: $id) { id } }', { id: leaked.id });

  expect(await run('restore', file)).toMatchObject({ code: 1, stderr: expect.stringContaining('--replace') });
  expect(await api.delivered({})).toEqual([]);
  await json('restore', file, '--replace');
  await expect
    .poll(() => api.select({}, 'text catalogVersion'), SLOW)
    .toEqual({ text: then.text, catalogVersion: expect.not.stringMatching(then.catalogVersion) });
  expect((await leaked.send('{ __typename }')).status).toBe(401);
});

test('a file that is not a whole backup of this release or an earlier one changes nothing', async () => {
  const { databaseUrl } = (await serve(example())).service.config;
  const { file, run, write } = await backUp(databaseUrl);
  const [before, bytes] = [await allRows(databaseUrl), readFileSync(file)];
  new Sqlite(file)
    .exec("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_future')")
    .close();
  for (const [path, message] of [
    ['missing.db', 'no such file'],
    [write('empty.db', ''), 'not a backup'],
    [write('catalog.json', { items: [] }), 'not a backup'],
    [write('short.db', bytes.subarray(0, -5_000)), 'damaged'],
    ['backups', 'not a backup'],
    [file, 'newer release'],
  ])
    expect(await run('restore', path, '--replace')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    });
  expect(await allRows(databaseUrl)).toEqual(before);
});

test('a backup overwrites no file, and is not made of a database that was never used', async () => {
  const cli = await commandLine();
  expect(await cli.run('backup', 'new.db')).toMatchObject({ code: 1, stderr: expect.stringContaining('is empty') });
  await cli.json('import', cli.write('a.json', { agents: [{ id: 'a' }] }));
  expect(await cli.run('backup', 'a.json')).toMatchObject({ code: 1, stderr: expect.stringContaining('exists') });
  expect(await cli.run('backup', 'a.json/b.db')).toMatchObject({ code: 1, stderr: expect.stringContaining('written') });
  expect(readdirSync(cli.folder)).toEqual(['a.json']);
});
