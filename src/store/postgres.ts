import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { CLIENT_OPTIONS, type Client, type Connection, LOCK_WAIT_MS } from './connection.ts';
import { PrismaClient } from './generated/postgresql/client.ts';
import { migrate } from './migrate.ts';

/** Any number that no other program on the database locks. */
const MIGRATION_LOCK = 5_309_917;

export async function connectPostgres(url: string): Promise<Connection> {
  const config = { connectionString: url, connectionTimeoutMillis: 5_000, keepAlive: true };
  await prepare(new pg.Client(config));
  const open = (pool: pg.PoolConfig): Client =>
    new PrismaClient({ ...CLIENT_OPTIONS, adapter: new PrismaPg({ ...config, ...pool }) }) as unknown as Client;
  return {
    // A query that hangs on a dead link must end, or the server would never catch up.
    reader: open({ max: 5, query_timeout: 30_000 }),
    writer: open({ max: 1, lock_timeout: LOCK_WAIT_MS }),
  };
}

async function prepare(client: pg.Client): Promise<void> {
  await client.connect();
  try {
    await migrate({
      provider: 'postgresql',
      beginExclusive: `BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`,
      async applied() {
        const { rows } = await client.query("SELECT to_regclass('_prisma_migrations') AS found");
        if (!rows[0].found) return [];
        return (await client.query('SELECT migration_name FROM _prisma_migrations')).rows.map(
          (row) => row.migration_name,
        );
      },
      run: (script) => client.query(script),
    });
  } finally {
    await client.end();
  }
}
