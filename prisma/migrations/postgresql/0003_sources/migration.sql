-- AlterTable
ALTER TABLE "SyncConflict" ADD COLUMN     "source" TEXT NOT NULL DEFAULT 'drupal',
ADD COLUMN     "sourceName" TEXT NOT NULL DEFAULT 'Drupal',
ADD COLUMN     "theirs" TEXT;

-- CreateTable
CREATE TABLE "SourceSetup" (
    "source" TEXT NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "SourceSetup_pkey" PRIMARY KEY ("source")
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

    CONSTRAINT "SourceItem_pkey" PRIMARY KEY ("uuid","source")
);
