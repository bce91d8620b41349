import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { ScopewiseError } from '../catalog/errors.ts';
import { type Client, type Connection, LOCK_WAIT_MS, type Transaction } from './connection.ts';
import { explainFault, explainOpeningFault, whileLocked } from './faults.ts';
import type { Head } from './generated/sqlite/client.ts';

export type DatabaseAddress = { provider: 'sqlite'; path: string } | { provider: 'postgresql'; url: string };

export function parseDatabaseUrl(url: string): DatabaseAddress {
  if (/^file:./.test(url)) return { provider: 'sqlite', path: resolve(url.slice('file:'.length)) };
  if (/^postgres(ql)?:\/\//.test(url)) return { provider: 'postgresql', url };
  throw new ScopewiseError('BAD_CONFIGURATION', 'DATABASE_URL must be file:<path> or postgresql://…');
}

/** Long enough for the largest import. */
const TRANSACTION_TIMES = { maxWait: LOCK_WAIT_MS, timeout: 30 * 60_000 };

/** A migrated database: any number of reads, and one write at a time. */
export class Database {
  static async open(url: string): Promise<Database> {
    const address = parseDatabaseUrl(url);
    try {
      return new Database(
        address.provider === 'sqlite'
          ? await (await import('./sqlite.ts')).connectSqlite(address.path)
          : await (await import('./postgres.ts')).connectPostgres(address.url),
      );
    } catch (error) {
      throw explainOpeningFault(error);
    }
  }

  readonly #queue = pLimit(1);

  private constructor(readonly connection: Connection) {}

  get reader(): Client {
    return this.connection.reader;
  }

  /** Reads as of one moment, without holding up writes. For a command: on SQLite it takes the only reader. */
  read<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.reader.$transaction(work, { isolationLevel: 'Serializable', ...TRANSACTION_TIMES });
  }

  /** Runs a transaction that no other write, of any process, overlaps. */
  write<Result>(work: (tx: Transaction, head: Head) => Promise<Result>): Promise<Result> {
    // Writing first takes the lock. A transaction that read first could find its view outdated.
    const locked = async (tx: Transaction): Promise<Result> =>
      work(tx, await tx.head.update({ where: { id: 1 }, data: { version: { increment: 0 } } }));
    const attempt = (): Promise<Result> => this.connection.writer.$transaction(locked, TRANSACTION_TIMES);
    return this.#queue(() => whileLocked(attempt)).catch((error) => Promise.reject(explainFault(error)));
  }

  /** Calls the listener with each SQL statement that is sent. */
  onStatement(listener: (sql: string) => void): void {
    for (const client of [this.connection.reader, this.connection.writer]) {
      client.$on('query' as never, (event: { query: string }) => listener(event.query));
    }
  }

  close(): Promise<unknown> {
    return this.#queue(() => Promise.all([this.connection.reader.$disconnect(), this.connection.writer.$disconnect()]));
  }
}

export async function withDatabase<Result>(
  url: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await Database.open(url);
  return work(database).finally(() => database.close());
}
