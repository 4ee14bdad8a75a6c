-- AlterTable
ALTER TABLE "credentials" ADD COLUMN     "read_only" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "idempotency_keys" (
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "created_id" INTEGER,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "issue_commits" (
    "issue_number" INTEGER NOT NULL,
    "sha" TEXT NOT NULL,
    "fixed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "issue_commits_pkey" PRIMARY KEY ("issue_number","sha")
);

-- CreateTable
CREATE TABLE "crash_keys" (
    "issue_number" INTEGER NOT NULL,
    "key" TEXT NOT NULL,

    CONSTRAINT "crash_keys_pkey" PRIMARY KEY ("issue_number")
);

-- CreateIndex
CREATE INDEX "crash_keys_key_idx" ON "crash_keys"("key");

-- AddForeignKey
ALTER TABLE "issue_commits" ADD CONSTRAINT "issue_commits_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "crash_keys" ADD CONSTRAINT "crash_keys_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;
