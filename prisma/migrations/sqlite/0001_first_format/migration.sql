-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "level" TEXT NOT NULL,
    "limits" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "revokedAt" DATETIME
);

-- CreateTable
CREATE TABLE "Session" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "keyId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Head" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "epoch" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "keysVersion" INTEGER NOT NULL,
    "example" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "Commit" (
    "version" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "author" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Definition" (
    "kind" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "data" TEXT,

    PRIMARY KEY ("kind", "id")
);

-- CreateTable
CREATE TABLE "Item" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "version" INTEGER NOT NULL,
    "revisionId" INTEGER,
    "draftRevisionId" INTEGER
);

-- CreateTable
CREATE TABLE "Revision" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "itemId" INTEGER NOT NULL,
    "itemUuid" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "draft" BOOLEAN NOT NULL,
    "language" TEXT NOT NULL,
    "fields" TEXT NOT NULL,
    CONSTRAINT "Revision_version_fkey" FOREIGN KEY ("version") REFERENCES "Commit" ("version") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TranslationRevision" (
    "revisionId" INTEGER NOT NULL,
    "language" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "writtenAt" INTEGER NOT NULL,

    PRIMARY KEY ("revisionId", "language"),
    CONSTRAINT "TranslationRevision_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TokenCount" (
    "revisionId" INTEGER NOT NULL,
    "language" TEXT NOT NULL,
    "encoding" TEXT NOT NULL,
    "whole" INTEGER NOT NULL,
    "joined" INTEGER NOT NULL,
    "header" INTEGER NOT NULL,
    "cuts" TEXT NOT NULL,

    PRIMARY KEY ("revisionId", "language", "encoding")
);

-- CreateTable
CREATE TABLE "DrupalSite" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "data" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "DrupalConfig" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "path" TEXT,
    "fileHash" TEXT,
    "liveHash" TEXT,
    "document" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "DrupalItem" (
    "uuid" TEXT NOT NULL PRIMARY KEY,
    "drupalId" TEXT,
    "folder" TEXT,
    "path" TEXT,
    "fileHash" TEXT,
    "liveHash" TEXT,
    "gone" BOOLEAN NOT NULL,
    "bornHere" BOOLEAN NOT NULL,
    "base" TEXT NOT NULL,
    "layout" TEXT
);

-- CreateTable
CREATE TABLE "ExportedFile" (
    "folder" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "uuid" TEXT,
    "edits" TEXT NOT NULL,

    PRIMARY KEY ("folder", "path")
);

-- CreateTable
CREATE TABLE "SyncConflict" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "base" TEXT,
    "drupal" TEXT
);

-- CreateTable
CREATE TABLE "SyncRun" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "direction" TEXT NOT NULL,
    "trigger" TEXT NOT NULL,
    "slot" TEXT,
    "source" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "finishedAt" DATETIME,
    "durationMs" INTEGER,
    "created" INTEGER NOT NULL DEFAULT 0,
    "updated" INTEGER NOT NULL DEFAULT 0,
    "unchanged" INTEGER NOT NULL DEFAULT 0,
    "removed" INTEGER NOT NULL DEFAULT 0,
    "conflicts" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "notices" TEXT NOT NULL DEFAULT '[]'
);

-- CreateTable
CREATE TABLE "SyncLease" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "holder" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "pid" INTEGER NOT NULL,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Usage" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "createdAt" DATETIME NOT NULL,
    "agent" TEXT,
    "keyName" TEXT NOT NULL,
    "catalogVersion" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "tokens" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "UsageItem" (
    "usageId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "agent" TEXT,
    "itemId" INTEGER NOT NULL,
    "itemUuid" TEXT NOT NULL,
    "revisionId" INTEGER NOT NULL,
    "language" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "cutAt" INTEGER,

    PRIMARY KEY ("usageId", "position"),
    CONSTRAINT "UsageItem_usageId_fkey" FOREIGN KEY ("usageId") REFERENCES "Usage" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "Definition_version_idx" ON "Definition"("version");

-- CreateIndex
CREATE INDEX "Item_version_id_idx" ON "Item"("version", "id");

-- CreateIndex
CREATE INDEX "Revision_itemUuid_idx" ON "Revision"("itemUuid");

-- CreateIndex
CREATE UNIQUE INDEX "SyncRun_slot_key" ON "SyncRun"("slot");

-- CreateIndex
CREATE INDEX "Usage_createdAt_idx" ON "Usage"("createdAt");

-- CreateIndex
CREATE INDEX "UsageItem_itemUuid_idx" ON "UsageItem"("itemUuid");
