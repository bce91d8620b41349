-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "level" TEXT NOT NULL,
    "limits" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "hash" TEXT NOT NULL,
    "keyId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Head" (
    "id" INTEGER NOT NULL,
    "epoch" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "keysVersion" INTEGER NOT NULL,
    "example" BOOLEAN NOT NULL,

    CONSTRAINT "Head_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Commit" (
    "version" INTEGER NOT NULL,
    "author" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Commit_pkey" PRIMARY KEY ("version")
);

-- CreateTable
CREATE TABLE "Definition" (
    "kind" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "data" TEXT,

    CONSTRAINT "Definition_pkey" PRIMARY KEY ("kind","id")
);

-- CreateTable
CREATE TABLE "Item" (
    "id" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "revisionId" INTEGER,
    "draftRevisionId" INTEGER,

    CONSTRAINT "Item_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Revision" (
    "id" INTEGER NOT NULL,
    "itemId" INTEGER NOT NULL,
    "itemUuid" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "draft" BOOLEAN NOT NULL,
    "language" TEXT NOT NULL,
    "fields" TEXT NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("id")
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

    CONSTRAINT "TranslationRevision_pkey" PRIMARY KEY ("revisionId","language")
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

    CONSTRAINT "TokenCount_pkey" PRIMARY KEY ("revisionId","language","encoding")
);

-- CreateTable
CREATE TABLE "DrupalSite" (
    "id" INTEGER NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "DrupalSite_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DrupalConfig" (
    "name" TEXT NOT NULL,
    "path" TEXT,
    "fileHash" TEXT,
    "liveHash" TEXT,
    "document" TEXT NOT NULL,

    CONSTRAINT "DrupalConfig_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "DrupalItem" (
    "uuid" TEXT NOT NULL,
    "drupalId" TEXT,
    "folder" TEXT,
    "path" TEXT,
    "fileHash" TEXT,
    "liveHash" TEXT,
    "gone" BOOLEAN NOT NULL,
    "bornHere" BOOLEAN NOT NULL,
    "base" TEXT NOT NULL,
    "layout" TEXT,

    CONSTRAINT "DrupalItem_pkey" PRIMARY KEY ("uuid")
);

-- CreateTable
CREATE TABLE "ExportedFile" (
    "folder" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "uuid" TEXT,
    "edits" TEXT NOT NULL,

    CONSTRAINT "ExportedFile_pkey" PRIMARY KEY ("folder","path")
);

-- CreateTable
CREATE TABLE "SyncConflict" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "base" TEXT,
    "drupal" TEXT,

    CONSTRAINT "SyncConflict_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SyncRun" (
    "id" SERIAL NOT NULL,
    "direction" TEXT NOT NULL,
    "trigger" TEXT NOT NULL,
    "slot" TEXT,
    "source" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),
    "durationMs" INTEGER,
    "created" INTEGER NOT NULL DEFAULT 0,
    "updated" INTEGER NOT NULL DEFAULT 0,
    "unchanged" INTEGER NOT NULL DEFAULT 0,
    "removed" INTEGER NOT NULL DEFAULT 0,
    "conflicts" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "notices" TEXT NOT NULL DEFAULT '[]',

    CONSTRAINT "SyncRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SyncLease" (
    "id" INTEGER NOT NULL,
    "holder" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "pid" INTEGER NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SyncLease_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Usage" (
    "id" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "agent" TEXT,
    "keyName" TEXT NOT NULL,
    "catalogVersion" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "tokens" INTEGER NOT NULL,

    CONSTRAINT "Usage_pkey" PRIMARY KEY ("id")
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

    CONSTRAINT "UsageItem_pkey" PRIMARY KEY ("usageId","position")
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

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_version_fkey" FOREIGN KEY ("version") REFERENCES "Commit"("version") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TranslationRevision" ADD CONSTRAINT "TranslationRevision_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UsageItem" ADD CONSTRAINT "UsageItem_usageId_fkey" FOREIGN KEY ("usageId") REFERENCES "Usage"("id") ON DELETE CASCADE ON UPDATE CASCADE;
