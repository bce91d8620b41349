-- AlterTable
ALTER TABLE "Head" ADD COLUMN     "editedExample" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Commit" ADD COLUMN     "authorId" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "undoable" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Item" ADD COLUMN     "fromFile" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "uuid" TEXT;

-- AlterTable
ALTER TABLE "TranslationRevision" ADD COLUMN     "textIn" INTEGER;

-- CreateTable
CREATE TABLE "Change" (
    "version" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" TEXT,
    "after" TEXT,

    CONSTRAINT "Change_pkey" PRIMARY KEY ("version","kind","subject")
);

-- CreateIndex
CREATE INDEX "Change_subject_kind_version_idx" ON "Change"("subject", "kind", "version");

-- CreateIndex
CREATE INDEX "Commit_authorId_idx" ON "Commit"("authorId");

-- CreateIndex
CREATE INDEX "Commit_createdAt_idx" ON "Commit"("createdAt");

-- AddForeignKey
ALTER TABLE "Change" ADD CONSTRAINT "Change_version_fkey" FOREIGN KEY ("version") REFERENCES "Commit"("version") ON DELETE RESTRICT ON UPDATE CASCADE;
