-- DropTable
PRAGMA foreign_keys=off;
DROP TABLE "DrupalSite";
PRAGMA foreign_keys=on;

-- DropTable
PRAGMA foreign_keys=off;
DROP TABLE "DrupalItem";
PRAGMA foreign_keys=on;

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_SyncConflict" (
    "id" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "sourceName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "base" TEXT,
    "theirs" TEXT,

    PRIMARY KEY ("id", "source")
);
INSERT INTO "new_SyncConflict" ("base", "id", "kind", "path", "reason", "source", "sourceName", "subject", "theirs") SELECT "base", "id", "kind", "path", "reason", "source", "sourceName", "subject", "theirs" FROM "SyncConflict";
DROP TABLE "SyncConflict";
ALTER TABLE "new_SyncConflict" RENAME TO "SyncConflict";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
