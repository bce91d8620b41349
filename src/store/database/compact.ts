import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../../package-file.ts';
import { parseDatabaseUrl } from './database.ts';

/**
 * SQLite leaves overwritten text in its file and its log until the space is used again, so this rewrites both.
 * PostgreSQL frees such rows by itself, with its next vacuum.
 */
export async function dropOverwrittenText(databaseUrl: string): Promise<void> {
  const address = parseDatabaseUrl(databaseUrl);
  if (address.provider !== 'sqlite') return;
  await once(
    new Worker(packageFile('dist/src/store/database/compact-worker.js'), { workerData: address.path, execArgv: [] }),
    'exit',
  );
}
