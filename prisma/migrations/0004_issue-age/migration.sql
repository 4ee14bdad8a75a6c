-- CreateIndex
CREATE INDEX "issues_created_at_number_idx" ON "issues"("created_at", "number");
