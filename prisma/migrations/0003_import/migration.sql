-- AlterTable
ALTER TABLE "comments" ADD COLUMN     "imported" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "issues" ADD COLUMN     "source_number" INTEGER,
ADD COLUMN     "source_repo" TEXT;

-- AlterTable
ALTER TABLE "reports" ADD COLUMN     "source_url" TEXT;

-- AlterTable
ALTER TABLE "users" ADD COLUMN     "imported" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "linked_to_id" INTEGER,
ADD COLUMN     "source_account" TEXT;

-- CreateTable
CREATE TABLE "imported_issues" (
    "address" TEXT NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "snapshot" JSONB NOT NULL,

    CONSTRAINT "imported_issues_pkey" PRIMARY KEY ("address")
);

-- CreateTable
CREATE TABLE "waiting_comments" (
    "address" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "comment" JSONB NOT NULL,

    CONSTRAINT "waiting_comments_pkey" PRIMARY KEY ("address","key")
);

-- CreateIndex
CREATE UNIQUE INDEX "imported_issues_issue_number_key" ON "imported_issues"("issue_number");

-- CreateIndex
CREATE INDEX "issues_source_repo_source_number_idx" ON "issues"("source_repo", "source_number") WHERE (source_repo IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "users_source_account_key" ON "users"("source_account");

-- AddForeignKey
ALTER TABLE "users" ADD CONSTRAINT "users_linked_to_id_fkey" FOREIGN KEY ("linked_to_id") REFERENCES "users"("id") ON DELETE SET NULL ON UPDATE CASCADE;
