import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { parseDatabaseUrl } from '../../src/store/database/database.ts';

/** A connection of another program, which migrates nothing. It closes after the test. */
export async function plainSql(url) {
  const address = parseDatabaseUrl(url);
  if (address.provider === 'sqlite') {
    const file = new Sqlite(address.path, { timeout: 0 });
    onTestFinished(() => void file.close());
    const column = async (sql) => file.prepare(sql).pluck().all();
    const run = async (sql) => void file.exec(sql);
    return {
      provider: address.provider,
      run,
      column,
      tables: () => column("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"),
      isBeingWritten: () => fails(run('BEGIN IMMEDIATE; ROLLBACK')),
    };
  }
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  const column = async (text) => (await client.query({ text, rowMode: 'array' })).rows.flat();
  return {
    provider: address.provider,
    run: (sql) => client.query(sql),
    column,
    tables: () => column('SELECT tablename FROM pg_tables WHERE schemaname = current_schema()'),
    isBeingWritten: async () =>
      (await column('SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL'))
        .length > 0,
  };
}

const fails = (attempt) =>
  attempt.then(
    () => false,
    () => true,
  );
