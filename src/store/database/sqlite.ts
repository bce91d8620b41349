import { chmodSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Sqlite from 'better-sqlite3';
import { PrismaClient } from '../generated/sqlite/client.ts';
import { CLIENT_OPTIONS, type Client, type Connection, type ConnectOptions, WAS_WRITTEN_TO } from './connection.ts';
import { DatabaseGone, whileLocked } from './faults.ts';
import { migrate } from './migrate.ts';
import { SqliteFiles, sideFilesOf } from './sqlite-files.ts';

/** Prisma connects again for a query that comes after closing, and would then open whatever file is at the path. */
class ConnectingOnce extends PrismaBetterSqlite3 {
  #hasConnected = false;

  override connect(): ReturnType<PrismaBetterSqlite3['connect']> {
    if (this.#hasConnected) return Promise.reject(new DatabaseGone());
    this.#hasConnected = true;
    return super.connect();
  }
}

export async function connectSqlite(path: string, options: ConnectOptions): Promise<Connection> {
  if (!options.mustHaveContent) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  else if (!existsSync(path)) throw new DatabaseGone();
  await whileLocked(() => prepare(path, options));

  const files = new SqliteFiles(path);
  const clientWith = (timeout: number): Client =>
    new PrismaClient({ ...CLIENT_OPTIONS, adapter: new ConnectingOnce({ url: path, timeout, fileMustExist: true }) });
  // Prisma's adapter has one connection, so a stray write on it could be rolled back with another caller's transaction.
  // The reader therefore cannot write.
  const reader = clientWith(1_000);
  // Waiting inside SQLite would freeze the event loop.
  const writer = clientWith(0);
  const disconnect = (): Promise<unknown> => Promise.all([reader.$disconnect(), writer.$disconnect()]);
  try {
    await start(reader, 'query_only = ON');
    // FULL makes a commit outlast a power cut.
    await start(writer, 'synchronous = FULL');
    files.noteSideFiles();
  } catch (error) {
    await disconnect().finally(() => files.release());
    throw error;
  }

  async function abandon(): Promise<void> {
    if (files.isOverwritten) files.discardLog();
    // SQLite closes a moved file without a checkpoint, which would leave its latest writes behind in the log.
    else await writer.$queryRawUnsafe('PRAGMA wal_checkpoint(TRUNCATE)').catch(() => undefined);
    files.removeOwnSideFiles();
    await disconnect();
  }
  return {
    reader,
    writer,
    isCurrent: async () => files.areInPlace,
    close: async () => (files.areInPlace ? disconnect() : abandon()).finally(() => files.release()),
  };
}

async function start(client: Client, pragma: string): Promise<void> {
  await whileLocked(() => client.$executeRawUnsafe(`PRAGMA ${pragma}`));
  // The first read opens the side files, and keeps other processes from removing them.
  await whileLocked(() => client.head.count());
}

async function prepare(path: string, { mustHaveContent = false }: ConnectOptions): Promise<void> {
  const isNew = !existsSync(path);
  const database = new Sqlite(path, { timeout: 0, fileMustExist: mustHaveContent });
  try {
    if (mustHaveContent && !hasContent(database)) throw new DatabaseGone();
    // The file holds restricted items, so only its owner may read it. SQLite gives its side files the same mode.
    if (isNew) chmodSync(path, 0o600);
    if (statSync(path).size === 0) database.transaction(() => removeLeftovers(path)).immediate();
    // This must come before BEGIN. Otherwise a migration that rebuilds a table deletes the rows that refer to it.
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

const hasContent = (database: Sqlite.Database): boolean =>
  Boolean(
    database.prepare("SELECT 1 FROM sqlite_master WHERE name = 'Head'").get() && database.prepare(WAS_WRITTEN_TO).get(),
  );

/** Side files next to an empty file are those of a removed database, and a server may still be using them. */
function removeLeftovers(path: string): void {
  // Another process may have filled the file before this one got the lock.
  if (statSync(path).size === 0) for (const file of sideFilesOf(path)) rmSync(file, { force: true });
}
