import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ScopewiseError } from '../catalog/errors.ts';
import { packageFile } from '../package-file.ts';

/** A plain connection, since an installed package has no Prisma CLI to migrate with. */
export interface MigrationDriver {
  readonly provider: 'sqlite' | 'postgresql';
  /** Starts a transaction that no other process can be in at the same time. */
  readonly beginExclusive: string;
  /** The names in `_prisma_migrations`; none if there is no such table. */
  applied(): Promise<string[]>;
  run(script: string): Promise<unknown>;
}

const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY NOT NULL, checksum VARCHAR(64) NOT NULL, finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL, logs TEXT, rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP, applied_steps_count INTEGER NOT NULL DEFAULT 0)`;

export const newEpoch = (): string => randomBytes(4).toString('hex');

/** Applies the migrations that the database lacks, all or none. If it fails, closing the connection rolls back. */
export async function migrate(driver: MigrationDriver): Promise<void> {
  const folder = packageFile(`prisma/migrations/${driver.provider}`);
  const known = readdirSync(folder).sort();
  const pending = async (): Promise<string[]> => {
    const applied = await driver.applied();
    const newer = applied.find((name) => !known.includes(name));
    if (!newer) return known.filter((name) => !applied.includes(name));
    const message = `The database was written by a newer release (it has the migration ${newer}). Upgrade Scopewise; nothing was changed.`;
    throw new ScopewiseError('BAD_CONFIGURATION', message);
  };
  if ((await pending()).length === 0) return;

  await driver.run(driver.beginExclusive);
  await driver.run(HISTORY_TABLE);
  // Another process may have migrated while this one waited for the lock.
  for (const name of await pending()) {
    const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8');
    const checksum = createHash('sha256').update(sql).digest('hex');
    await driver.run(sql);
    await driver.run(`INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
      VALUES ('${randomUUID()}', '${checksum}', '${name}', CURRENT_TIMESTAMP, 1)`);
  }
  await driver.run(`INSERT INTO "Head" (id, epoch, version, "keysVersion", example)
    VALUES (1, '${newEpoch()}', 0, 0, FALSE) ON CONFLICT DO NOTHING`);
  await driver.run('COMMIT');
}
