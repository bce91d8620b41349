// The thread in which a SQLite file is rewritten, so that selects go on meanwhile.
import { workerData as path } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import { LOCK_WAIT_MS } from './connection.ts';

new Sqlite(path, { fileMustExist: true, timeout: LOCK_WAIT_MS })
  .exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)')
  .close();
