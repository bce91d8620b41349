-- AlterTable
ALTER TABLE "SyncConflict" DROP CONSTRAINT "SyncConflict_pkey",
DROP COLUMN "drupal",
ALTER COLUMN "source" DROP DEFAULT,
ALTER COLUMN "sourceName" DROP DEFAULT,
ADD CONSTRAINT "SyncConflict_pkey" PRIMARY KEY ("id", "source");

-- DropTable
DROP TABLE "DrupalSite";

-- DropTable
DROP TABLE "DrupalItem";
