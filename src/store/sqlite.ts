import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Sqlite from 'better-sqlite3';
import { CLIENT_OPTIONS, type Client, type Connection } from './connection.ts';
import { whileLocked } from './faults.ts';
import { PrismaClient } from './generated/sqlite/client.ts';
import { migrate } from './migrate.ts';

export async function connectSqlite(path: string): Promise<Connection> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await whileLocked(() => prepare(path));
  const open = async (timeout: number, pragma: string): Promise<Client> => {
    const client = new PrismaClient({ ...CLIENT_OPTIONS, adapter: new PrismaBetterSqlite3({ url: path, timeout }) });
    await whileLocked(() => client.$executeRawUnsafe(`PRAGMA ${pragma}`));
    return client;
  };
  return {
    // The adapter has one connection, so a write outside the queue could be rolled back with another's transaction.
    reader: await open(1_000, 'query_only = ON'),
    // Waiting inside SQLite would freeze the event loop. FULL makes a commit outlast a power cut.
    writer: await open(0, 'synchronous = FULL'),
  };
}

async function prepare(path: string): Promise<void> {
  const isNew = !existsSync(path);
  const database = new Sqlite(path, { timeout: 0 });
  try {
    // It holds restricted items. SQLite gives its side files the same mode.
    if (isNew) chmodSync(path, 0o600);
    // Before BEGIN, or rebuilding a table deletes the rows that refer to it.
    database.pragma('foreign_keys = OFF');
    await migrate({
      provider: 'sqlite',
      beginExclusive: 'BEGIN IMMEDIATE',
      tablesQuery: "SELECT name FROM sqlite_master WHERE type = 'table'",
      rows: async <Row>(query: string) => database.prepare<[], Row>(query).raw().all(),
      run: async (script) => database.exec(script),
    });
    database.pragma('journal_mode = WAL');
  } finally {
    database.close();
  }
}
