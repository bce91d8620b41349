-- CreateTable
CREATE TABLE "SourceSetup" (
    "source" TEXT NOT NULL PRIMARY KEY,
    "data" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "SourceItem" (
    "uuid" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "externalId" TEXT,
    "folder" TEXT,
    "path" TEXT,
    "fileHash" TEXT,
    "liveHash" TEXT,
    "gone" BOOLEAN NOT NULL,
    "bornHere" BOOLEAN NOT NULL,
    "base" TEXT NOT NULL,
    "layout" TEXT,

    PRIMARY KEY ("uuid", "source")
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_SyncConflict" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "base" TEXT,
    "drupal" TEXT,
    "theirs" TEXT,
    "source" TEXT NOT NULL DEFAULT 'drupal',
    "sourceName" TEXT NOT NULL DEFAULT 'Drupal'
);
INSERT INTO "new_SyncConflict" ("base", "drupal", "id", "kind", "path", "reason", "subject") SELECT "base", "drupal", "id", "kind", "path", "reason", "subject" FROM "SyncConflict";
DROP TABLE "SyncConflict";
ALTER TABLE "new_SyncConflict" RENAME TO "SyncConflict";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
