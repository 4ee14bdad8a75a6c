-- CreateTable
CREATE TABLE "signatures" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "is_specific" BOOLEAN NOT NULL,

    CONSTRAINT "signatures_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "issue_signatures" (
    "signature_id" TEXT NOT NULL,
    "issue_number" INTEGER NOT NULL,

    CONSTRAINT "issue_signatures_pkey" PRIMARY KEY ("signature_id","issue_number")
);

-- CreateTable
CREATE TABLE "match_profiles" (
    "issue_number" INTEGER NOT NULL,
    "keys" INTEGER[],
    "weights" SMALLINT[],
    "words" TEXT[],
    "crashes" JSONB NOT NULL,

    CONSTRAINT "match_profiles_pkey" PRIMARY KEY ("issue_number")
);

-- CreateTable
CREATE TABLE "match_terms" (
    "key" INTEGER NOT NULL,
    "issue_number" INTEGER NOT NULL,

    CONSTRAINT "match_terms_pkey" PRIMARY KEY ("key","issue_number")
);

-- CreateIndex
CREATE INDEX "issue_signatures_issue_number_idx" ON "issue_signatures"("issue_number");

-- AddForeignKey
ALTER TABLE "issue_signatures" ADD CONSTRAINT "issue_signatures_signature_id_fkey" FOREIGN KEY ("signature_id") REFERENCES "signatures"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issue_signatures" ADD CONSTRAINT "issue_signatures_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "match_profiles" ADD CONSTRAINT "match_profiles_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;
