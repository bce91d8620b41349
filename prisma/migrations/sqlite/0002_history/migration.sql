-- AlterTable
ALTER TABLE "TranslationRevision" ADD COLUMN "textIn" INTEGER;

-- CreateTable
CREATE TABLE "Change" (
    "version" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" TEXT,
    "after" TEXT,

    PRIMARY KEY ("version", "kind", "subject"),
    CONSTRAINT "Change_version_fkey" FOREIGN KEY ("version") REFERENCES "Commit" ("version") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Head" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "epoch" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "keysVersion" INTEGER NOT NULL,
    "example" BOOLEAN NOT NULL,
    "editedExample" BOOLEAN NOT NULL DEFAULT false
);
INSERT INTO "new_Head" ("epoch", "example", "id", "keysVersion", "version") SELECT "epoch", "example", "id", "keysVersion", "version" FROM "Head";
DROP TABLE "Head";
ALTER TABLE "new_Head" RENAME TO "Head";
CREATE TABLE "new_Commit" (
    "version" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "author" TEXT NOT NULL,
    "authorId" TEXT NOT NULL DEFAULT '',
    "summary" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "undoable" BOOLEAN NOT NULL DEFAULT false
);
INSERT INTO "new_Commit" ("author", "createdAt", "summary", "version") SELECT "author", "createdAt", "summary", "version" FROM "Commit";
DROP TABLE "Commit";
ALTER TABLE "new_Commit" RENAME TO "Commit";
CREATE INDEX "Commit_authorId_idx" ON "Commit"("authorId");
CREATE INDEX "Commit_createdAt_idx" ON "Commit"("createdAt");
CREATE TABLE "new_Item" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "version" INTEGER NOT NULL,
    "revisionId" INTEGER,
    "draftRevisionId" INTEGER,
    "uuid" TEXT,
    "fromFile" BOOLEAN NOT NULL DEFAULT false
);
INSERT INTO "new_Item" ("draftRevisionId", "id", "revisionId", "version") SELECT "draftRevisionId", "id", "revisionId", "version" FROM "Item";
DROP TABLE "Item";
ALTER TABLE "new_Item" RENAME TO "Item";
CREATE INDEX "Item_version_id_idx" ON "Item"("version", "id");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Change_subject_kind_version_idx" ON "Change"("subject", "kind", "version");
