-- AlterTable
ALTER TABLE "comments" ADD COLUMN     "is_added_report" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "sightings" ADD COLUMN     "of_other_failure" BOOLEAN NOT NULL DEFAULT false;
