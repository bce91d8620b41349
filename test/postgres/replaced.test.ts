import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { plainSql } from '../faults/plain-sql.ts';
import { expectRecovery, GONE, SAVE_AGENT, serverWithBackup } from '../faults/replaced-support.ts';
import { SLOW } from '../faults/support.ts';
import { readiness } from '../server/support.ts';
import { POSTGRES_URL } from '../support/database.ts';

describe.skipIf(!POSTGRES_URL)('a PostgreSQL database under a running server', () => {
  test('that is dropped ends its readiness, is not filled with empty tables, and can be restored', async () => {
    const site = await serverWithBackup();
    const { cli, server } = site;
    const name = new URL(cli.databaseUrl).pathname.slice(1);
    const administrator = await plainSql(POSTGRES_URL);
    await administrator.run(`DROP DATABASE ${name} WITH (FORCE)`);
    await expect.poll(() => readiness(server.url), SLOW).toMatchObject({ status: 503, database: 'gone' });
    await administrator.run(`CREATE DATABASE ${name}`);
    await setTimeout(600);
    expect(await server.error(SAVE_AGENT)).toMatchObject(GONE);
    expect(await (await plainSql(cli.databaseUrl)).tables()).toEqual([]);
    await cli.json('restore', 'backup.db');
    await expectRecovery(site);
  });

  test('that pg_restore replaces is taken up without a restart', async () => {
    const dump = ({ folder }) => join(folder, 'dump');
    const site = await serverWithBackup((cli) => execFileSync('pg_dump', ['-Fc', '-f', dump(cli), cli.databaseUrl]));
    execFileSync('pg_restore', ['--clean', '-d', site.cli.databaseUrl, dump(site.cli)]);
    await expectRecovery(site);
  });
});
