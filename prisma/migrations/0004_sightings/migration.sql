-- CreateEnum
CREATE TYPE "sighting_source" AS ENUM ('report', 'comment', 'file', 'entered');

-- DropIndex
DROP INDEX "sightings_llvm_major_issue_number_idx";

-- DropIndex
DROP INDEX "sightings_rocm_key_issue_number_idx";

-- DropIndex
DROP INDEX "sightings_target_issue_number_rocm_key_idx";

-- AlterTable
ALTER TABLE "issues" ADD COLUMN     "regression_of" INTEGER;

-- AlterTable
ALTER TABLE "sightings" ADD COLUMN     "attachment_id" INTEGER,
ADD COLUMN     "author_id" INTEGER NOT NULL,
ADD COLUMN     "comment_id" INTEGER,
ADD COLUMN     "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "dismissed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "origin_id" INTEGER,
ADD COLUMN     "private" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "source" "sighting_source" NOT NULL;

-- CreateTable
CREATE TABLE "not_duplicates" (
    "lower_number" INTEGER NOT NULL,
    "higher_number" INTEGER NOT NULL,

    CONSTRAINT "not_duplicates_pkey" PRIMARY KEY ("lower_number","higher_number")
);

-- CreateIndex
CREATE INDEX "not_duplicates_higher_number_idx" ON "not_duplicates"("higher_number");

-- CreateIndex
CREATE INDEX "issues_regression_of_idx" ON "issues"("regression_of") WHERE (regression_of IS NOT NULL);

-- CreateIndex
CREATE INDEX "sightings_comment_id_idx" ON "sightings"("comment_id") WHERE (comment_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "sightings_attachment_id_idx" ON "sightings"("attachment_id") WHERE (attachment_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "sightings_origin_id_idx" ON "sightings"("origin_id") WHERE (origin_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "sightings_target_issue_number_rocm_key_idx" ON "sightings"("target", "issue_number", "rocm_key") WHERE ((outcome = 'fails'::outcome) AND (NOT dismissed));

-- CreateIndex
CREATE INDEX "sightings_rocm_key_issue_number_idx" ON "sightings"("rocm_key", "issue_number") WHERE ((outcome = 'fails'::outcome) AND (NOT dismissed));

-- CreateIndex
CREATE INDEX "sightings_llvm_major_issue_number_idx" ON "sightings"("llvm_major", "issue_number") WHERE ((outcome = 'fails'::outcome) AND (NOT dismissed));

-- AddForeignKey
ALTER TABLE "issues" ADD CONSTRAINT "issues_regression_of_fkey" FOREIGN KEY ("regression_of") REFERENCES "issues"("number") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_comment_id_fkey" FOREIGN KEY ("comment_id") REFERENCES "comments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_attachment_id_fkey" FOREIGN KEY ("attachment_id") REFERENCES "attachments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_origin_id_fkey" FOREIGN KEY ("origin_id") REFERENCES "sightings"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "not_duplicates" ADD CONSTRAINT "not_duplicates_lower_number_fkey" FOREIGN KEY ("lower_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "not_duplicates" ADD CONSTRAINT "not_duplicates_higher_number_fkey" FOREIGN KEY ("higher_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;
