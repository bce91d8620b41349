import { copyFileSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { idsOf, overStdio } from '../mcp/support.ts';
import { newItem, readiness } from '../server/support.ts';
import { item } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { POSTGRES_URL } from '../support/database.ts';
import { serve } from '../support/server.ts';
import { openStore } from '../sync/support.ts';
import { agentsIn, expectRecovery, GONE, SAVE_AGENT, serverWithBackup } from './replaced-support.ts';
import { SLOW } from './support.ts';

const pathOf = ({ databaseUrl }) => databaseUrl.slice('file:'.length);
const removeAll = (path) => {
  for (const ending of ['', '-wal', '-shm']) rmSync(path + ending);
};

describe.skipIf(POSTGRES_URL)('a SQLite file under a running server', () => {
  test.each([
    ['is removed with its side files', removeAll],
    ['is removed alone', rmSync],
    ['is removed with its folder', (path) => rmSync(dirname(path), { recursive: true })],
  ])('that %s takes no write, is not created again, and can be restored', async (_, remove) => {
    const site = await serverWithBackup();
    const { cli, server } = site;
    remove(pathOf(cli));
    expect(await server.error(SAVE_AGENT)).toMatchObject(GONE);
    await expect.poll(() => readiness(server.url), { timeout: 1_000 }).toMatchObject({ status: 503, database: 'gone' });
    await setTimeout(600);
    expect(existsSync(pathOf(cli))).toBe(false);

    // Any command creates an empty database, which the server must not take for the real one.
    await cli.json('keys', 'list');
    await setTimeout(600);
    expect(await server.send('{ __typename }')).toMatchObject({ status: 503 });
    await cli.json('restore', 'backup.db');
    await expectRecovery(site);
  });

  test.each([
    ['a backup is moved over', renameSync],
    ['a backup is copied onto', copyFileSync],
  ])('that %s gives way to it, and does not damage it', async (_, put) => {
    const site = await serverWithBackup();
    put(join(site.cli.folder, 'backup.db'), pathOf(site.cli));
    expect(await site.server.error(SAVE_AGENT)).toMatchObject(GONE);
    await expectRecovery(site);
    const file = new Sqlite(pathOf(site.cli));
    expect(file.pragma('integrity_check', { simple: true })).toBe('ok');
    file.close();
  });

  test.each([removeAll, rmSync])('is restored whole while the server is too busy to notice (%#)', async (remove) => {
    const site = await serverWithBackup();
    const { cli, server } = site;
    server.child.kill('SIGSTOP');
    remove(pathOf(cli));
    await cli.json('restore', 'backup.db');
    // This keeps the new side files open, with a write in them, while the server closes the old database.
    const other = await serve(undefined, { DATABASE_URL: cli.databaseUrl });
    await other.edit('createItem', newItem('Meanwhile'));
    server.child.kill('SIGCONT');
    await expectRecovery(site);
    expect(await server.item(1)).toEqual(await other.item(1));
    expect(other.logs.filter(({ err }) => err)).toEqual([]);
  });

  test('that is moved aside alone keeps every acknowledged write, and is taken up when it is back', async () => {
    const { cli, server } = await serverWithBackup();
    const aside = join(cli.folder, 'aside.db');
    renameSync(pathOf(cli), aside);
    await expect.poll(() => readdirSync(dirname(pathOf(cli))), SLOW).toEqual([]);
    renameSync(aside, pathOf(cli));
    await expect.poll(() => readiness(server.url), SLOW).toMatchObject({ status: 200 });
    expect(await agentsIn(server)).toEqual(['kept', 'later']);
  });

  test('that loses its side files keeps every acknowledged write, for other processes too', async () => {
    const { cli, server } = await serverWithBackup();
    for (const ending of ['-wal', '-shm']) rmSync(pathOf(cli) + ending);
    expect(await server.error(SAVE_AGENT)).toMatchObject(GONE);
    await expect.poll(async () => (await server.send('{ __typename }')).status, SLOW).toBe(200);
    expect([...(await openStore(cli.databaseUrl)).snapshot.catalog.agents.keys()]).toEqual(['kept', 'later']);
  });

  test('that is removed stops scopewise mcp from answering, until it is restored', async () => {
    const cli = await commandLine();
    const global = (id) => item(id, `Item ${id}`, { scope: { global: ['global'] } });
    await cli.json('import', cli.write('a.json', { agents: [{ id: 'bot' }], items: [global(1)] }));
    await cli.json('backup', 'backup.db');
    await cli.json('import', cli.write('b.json', { items: [global(2)] }));
    const mcp = await overStdio(['--agent', 'bot'], { DATABASE_URL: cli.databaseUrl });
    const isRefused = async () => Boolean((await mcp.raw('get_relevant_context')).isError);
    expect(idsOf(await mcp.get())).toEqual([2, 1]);
    removeAll(pathOf(cli));
    await expect.poll(isRefused, { timeout: 5_000 }).toBe(true);
    await cli.json('restore', 'backup.db');
    await expect.poll(isRefused, SLOW).toBe(false);
    expect(idsOf(await mcp.get())).toEqual([1]);
  });

  test('that is removed in the middle of a write, as of a sync, fails that write', async () => {
    const cli = await commandLine();
    const store = await openStore(cli.databaseUrl);
    await expect(store.write(async () => removeAll(pathOf(cli)))).rejects.toMatchObject(GONE);
    await expect(store.refresh()).rejects.toMatchObject(GONE);
    expect(existsSync(pathOf(cli))).toBe(false);
  });
});
