-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "hint_comment_ids" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
ADD COLUMN     "hint_file_ids" INTEGER[] DEFAULT ARRAY[]::INTEGER[];
