import type { MigrationDriver } from '../database/migrate.ts';

/** Drupal was the only source, so its rows are copied under its id. The next migration drops the originals. */
export async function upgradeToSources(driver: MigrationDriver): Promise<void> {
  const columns = 'uuid, folder, path, "fileHash", "liveHash", gone, "bornHere", base, layout';
  await driver.run(`
    INSERT INTO "SourceSetup" (source, data) SELECT 'drupal', data FROM "DrupalSite";
    INSERT INTO "SourceItem" (source, "externalId", ${columns}) SELECT 'drupal', "drupalId", ${columns} FROM "DrupalItem";
    UPDATE "SyncConflict" SET theirs = drupal`);
}
