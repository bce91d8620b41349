import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { CLIENT_OPTIONS, type Client, type Connection, LOCK_WAIT_MS } from './connection.ts';
import { PrismaClient } from './generated/postgresql/client.ts';
import { migrate } from './migrate.ts';

/** Any number that no other program on the database locks. */
const MIGRATION_LOCK = 5_309_917;

const RESET_COUNTERS = `DO $$ DECLARE counted record; BEGIN
  FOR counted IN SELECT table_name AS t, column_name AS c FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_default LIKE 'nextval(%'
  LOOP
    EXECUTE format('SELECT setval(%L, greatest(max(%I), nextval(%1$L))) FROM %3$I',
      pg_get_serial_sequence(quote_ident(counted.t), counted.c), counted.c, counted.t);
  END LOOP;
END $$`;

export async function connectPostgres(url: string): Promise<Connection> {
  const config = {
    connectionString: url,
    connectionTimeoutMillis: 5_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  await prepare(new pg.Client(config));
  const open = (pool: pg.PoolConfig): Client =>
    new PrismaClient({ ...CLIENT_OPTIONS, adapter: new PrismaPg({ ...config, ...pool }) }) as unknown as Client;
  return {
    // A query that hangs on a dead link must end, or the server would never catch up.
    reader: open({ max: 5, query_timeout: 30_000 }),
    writer: open({
      max: 1,
      lock_timeout: LOCK_WAIT_MS,
      query_timeout: 5 * LOCK_WAIT_MS,
      // A server that is cut off in the middle of a write must not keep the lock from the others for ever.
      idle_in_transaction_session_timeout: 10 * LOCK_WAIT_MS,
    }),
    resetCounters: (tx) => tx.$executeRawUnsafe(RESET_COUNTERS),
  };
}

async function prepare(client: pg.Client): Promise<void> {
  // A lost connection also fails the query under way, which reports it.
  await client.on('error', () => undefined).connect();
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
