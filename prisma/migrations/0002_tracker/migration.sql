-- CreateEnum
CREATE TYPE "role" AS ENUM ('reporter', 'maintainer', 'admin');

-- CreateEnum
CREATE TYPE "credential_kind" AS ENUM ('session', 'token');

-- CreateEnum
CREATE TYPE "link_purpose" AS ENUM ('setup', 'invitation', 'reset');

-- CreateEnum
CREATE TYPE "issue_state" AS ENUM ('open', 'closed');

-- CreateEnum
CREATE TYPE "outcome" AS ENUM ('fails', 'works');

-- CreateEnum
CREATE TYPE "sighting_source" AS ENUM ('report', 'comment', 'file', 'entered', 'run');

-- CreateEnum
CREATE TYPE "activity_kind" AS ENUM ('posted', 'mentioned', 'event', 'changed');

-- CreateEnum
CREATE TYPE "rule_effect" AS ENUM ('label', 'assign', 'notify');

-- CreateEnum
CREATE TYPE "search_field" AS ENUM ('title', 'body', 'comment', 'message', 'frames', 'function');

-- CreateTable
CREATE TABLE "tracker" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "auth_secret" TEXT NOT NULL,
    "is_public" BOOLEAN NOT NULL DEFAULT false,
    "set_up_at" TIMESTAMPTZ(3),
    "last_issue_number" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "tracker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "users" (
    "id" SERIAL NOT NULL,
    "login" TEXT NOT NULL,
    "email" TEXT,
    "password_hash" TEXT,
    "role" "role" NOT NULL DEFAULT 'reporter',
    "disabled_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "imported" BOOLEAN NOT NULL DEFAULT false,
    "source_account" TEXT,
    "linked_to_id" INTEGER,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "identities" (
    "provider" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "user_id" INTEGER NOT NULL,

    CONSTRAINT "identities_pkey" PRIMARY KEY ("provider","account_id")
);

-- CreateTable
CREATE TABLE "credentials" (
    "id" SERIAL NOT NULL,
    "hash" TEXT NOT NULL,
    "kind" "credential_kind" NOT NULL,
    "name" TEXT NOT NULL,
    "user_id" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3),
    "read_only" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "credentials_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "idempotency_keys" (
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "created_id" INTEGER,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "account_links" (
    "id" SERIAL NOT NULL,
    "hash" TEXT NOT NULL,
    "purpose" "link_purpose" NOT NULL,
    "role" "role",
    "note" TEXT NOT NULL DEFAULT '',
    "maker_id" INTEGER,
    "user_id" INTEGER,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "account_links_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "issues" (
    "number" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "author_id" INTEGER NOT NULL,
    "state" "issue_state" NOT NULL DEFAULT 'open',
    "state_reason" TEXT,
    "confidential" BOOLEAN NOT NULL DEFAULT false,
    "locked" BOOLEAN NOT NULL DEFAULT false,
    "failure_count" INTEGER NOT NULL DEFAULT 0,
    "milestone_id" INTEGER,
    "comment_count" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "closed_at" TIMESTAMPTZ(3),
    "duplicate_of" INTEGER,
    "regression_of" INTEGER,
    "fixed_in_rocm" TEXT,
    "fixed_in_rocm_key" INTEGER,
    "fixed_in_llvm" TEXT,
    "fixed_in_commit" TEXT,
    "source_repo" TEXT,
    "source_number" INTEGER,
    "symptom" TEXT,
    "kind" TEXT,
    "targets" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "rocm_version" TEXT,
    "llvm_major" INTEGER,
    "pass" TEXT,
    "pass_key" TEXT,
    "tool" TEXT,
    "opt_level" TEXT,
    "flags" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "has_reproducer" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "issues_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "reports" (
    "issue_number" INTEGER NOT NULL,
    "body" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "analysis" JSONB NOT NULL,
    "analyzer_version" INTEGER NOT NULL,
    "corrections" JSONB NOT NULL DEFAULT '{}',
    "message" TEXT,
    "function" TEXT,
    "top_frame" TEXT,
    "links" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "source_url" TEXT,
    "submission_key" TEXT,

    CONSTRAINT "reports_pkey" PRIMARY KEY ("issue_number")
);

-- CreateTable
CREATE TABLE "comments" (
    "id" SERIAL NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "author_id" INTEGER NOT NULL,
    "body" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "hidden" BOOLEAN NOT NULL DEFAULT false,
    "analysis" JSONB,
    "submission_key" TEXT,
    "imported" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "comments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "revisions" (
    "id" SERIAL NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "comment_id" INTEGER,
    "editor_id" INTEGER NOT NULL,
    "body" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "revisions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "events" (
    "id" SERIAL NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "actor_id" INTEGER,
    "rule" TEXT,
    "change" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "events_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "labels" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "color" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "labels_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "issue_labels" (
    "issue_number" INTEGER NOT NULL,
    "label_id" INTEGER NOT NULL,

    CONSTRAINT "issue_labels_pkey" PRIMARY KEY ("issue_number","label_id")
);

-- CreateTable
CREATE TABLE "assignments" (
    "issue_number" INTEGER NOT NULL,
    "user_id" INTEGER NOT NULL,

    CONSTRAINT "assignments_pkey" PRIMARY KEY ("issue_number","user_id")
);

-- CreateTable
CREATE TABLE "milestones" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "milestones_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sightings" (
    "id" SERIAL NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "outcome" "outcome" NOT NULL,
    "target" TEXT,
    "rocm_version" TEXT,
    "rocm_key" INTEGER,
    "llvm_major" INTEGER,
    "opt_level" TEXT,
    "source" "sighting_source" NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "author_id" INTEGER NOT NULL,
    "comment_id" INTEGER,
    "attachment_id" INTEGER,
    "result_id" INTEGER,
    "private" BOOLEAN NOT NULL DEFAULT false,
    "dismissed" BOOLEAN NOT NULL DEFAULT false,
    "origin_id" INTEGER,

    CONSTRAINT "sightings_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "not_duplicates" (
    "lower_number" INTEGER NOT NULL,
    "higher_number" INTEGER NOT NULL,

    CONSTRAINT "not_duplicates_pkey" PRIMARY KEY ("lower_number","higher_number")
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

-- CreateTable
CREATE TABLE "issue_follows" (
    "issue_number" INTEGER NOT NULL,
    "user_id" INTEGER NOT NULL,
    "following" BOOLEAN NOT NULL,

    CONSTRAINT "issue_follows_pkey" PRIMARY KEY ("issue_number","user_id")
);

-- CreateTable
CREATE TABLE "label_follows" (
    "label_id" INTEGER NOT NULL,
    "user_id" INTEGER NOT NULL,

    CONSTRAINT "label_follows_pkey" PRIMARY KEY ("label_id","user_id")
);

-- CreateTable
CREATE TABLE "mentions" (
    "id" SERIAL NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "comment_id" INTEGER,
    "user_id" INTEGER NOT NULL,

    CONSTRAINT "mentions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "activities" (
    "id" SERIAL NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "kind" "activity_kind" NOT NULL,
    "actor_id" INTEGER,
    "comment_id" INTEGER,
    "event_id" INTEGER,
    "mentioned" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "pending" BOOLEAN NOT NULL DEFAULT true,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "activities_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "notifications" (
    "activity_id" INTEGER NOT NULL,
    "user_id" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "unread" BOOLEAN NOT NULL DEFAULT true,
    "mailed" BOOLEAN NOT NULL DEFAULT false,
    "issue_number" INTEGER NOT NULL,
    "related_issue" INTEGER,
    "attachment_id" INTEGER,

    CONSTRAINT "notifications_pkey" PRIMARY KEY ("user_id","activity_id")
);

-- CreateTable
CREATE TABLE "address_requests" (
    "user_id" INTEGER NOT NULL,
    "address" TEXT,
    "requested_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "address_requests_pkey" PRIMARY KEY ("user_id")
);

-- CreateTable
CREATE TABLE "saved_searches" (
    "id" SERIAL NOT NULL,
    "user_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "query" TEXT NOT NULL,
    "following" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "saved_searches_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "search_matches" (
    "search_id" INTEGER NOT NULL,
    "issue_number" INTEGER NOT NULL,

    CONSTRAINT "search_matches_pkey" PRIMARY KEY ("issue_number","search_id")
);

-- CreateTable
CREATE TABLE "routing_rules" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "query" TEXT NOT NULL,
    "effect" "rule_effect" NOT NULL,
    "label_id" INTEGER,
    "user_id" INTEGER,

    CONSTRAINT "routing_rules_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rule_applications" (
    "issue_number" INTEGER NOT NULL,
    "rule_id" INTEGER NOT NULL,

    CONSTRAINT "rule_applications_pkey" PRIMARY KEY ("issue_number","rule_id")
);

-- CreateTable
CREATE TABLE "removals" (
    "issue_number" INTEGER NOT NULL,
    "effect" "rule_effect" NOT NULL,
    "target_id" INTEGER NOT NULL,

    CONSTRAINT "removals_pkey" PRIMARY KEY ("issue_number","effect","target_id")
);

-- CreateTable
CREATE TABLE "attachments" (
    "id" SERIAL NOT NULL,
    "issue_number" INTEGER,
    "comment_id" INTEGER,
    "uploader_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "size" BIGINT NOT NULL DEFAULT 0,
    "sha256" TEXT,
    "media_type" TEXT NOT NULL DEFAULT 'application/octet-stream',
    "private" BOOLEAN NOT NULL DEFAULT false,
    "contents" JSONB,
    "analyzer_version" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "source_id" INTEGER,

    CONSTRAINT "attachments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "attachment_parts" (
    "attachment_id" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "chunk_hash" TEXT NOT NULL,

    CONSTRAINT "attachment_parts_pkey" PRIMARY KEY ("attachment_id","position")
);

-- CreateTable
CREATE TABLE "chunks" (
    "hash" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "chunks_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "workers" (
    "id" TEXT NOT NULL,
    "machine" TEXT NOT NULL,
    "toolchains" JSONB NOT NULL,
    "problems" TEXT[],
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "workers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runs" (
    "id" SERIAL NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "starter_id" INTEGER NOT NULL,
    "attachment_id" INTEGER,
    "block" TEXT,
    "comment_id" INTEGER,
    "path" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "args" TEXT[],
    "dropped" JSONB NOT NULL,
    "targets" TEXT[],
    "works_now" BOOLEAN,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "run_results" (
    "id" SERIAL NOT NULL,
    "run_id" INTEGER NOT NULL,
    "toolchain_id" TEXT NOT NULL,
    "toolchain" JSONB NOT NULL,
    "target" TEXT NOT NULL,
    "error" TEXT,
    "outcome" TEXT,
    "command_line" TEXT,
    "output" TEXT,
    "summary" TEXT,
    "caveat" TEXT,
    "milliseconds" INTEGER,
    "crashes" JSONB NOT NULL DEFAULT '[]',
    "verdict" TEXT,
    "reason" TEXT,

    CONSTRAINT "run_results_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "reductions" (
    "id" SERIAL NOT NULL,
    "run_id" INTEGER NOT NULL,
    "result_id" INTEGER NOT NULL,
    "starter_id" INTEGER NOT NULL,
    "lines_before" INTEGER,
    "lines" INTEGER,
    "cancelled" BOOLEAN NOT NULL DEFAULT false,
    "is_complete" BOOLEAN NOT NULL DEFAULT false,
    "error" TEXT,
    "attachment_id" INTEGER,

    CONSTRAINT "reductions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "run_jobs" (
    "id" SERIAL NOT NULL,
    "need" TEXT NOT NULL,
    "result_id" INTEGER,
    "reduction_id" INTEGER,
    "is_rerun" BOOLEAN NOT NULL DEFAULT false,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "leased_until" TIMESTAMPTZ(3),

    CONSTRAINT "run_jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "search_texts" (
    "id" BIGSERIAL NOT NULL,
    "issue_number" INTEGER NOT NULL,
    "comment_id" INTEGER,
    "field" "search_field" NOT NULL,
    "words" tsvector NOT NULL,

    CONSTRAINT "search_texts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "symbols" (
    "lexeme" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "symbols_pkey" PRIMARY KEY ("lexeme")
);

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
CREATE UNIQUE INDEX "users_login_key" ON "users"("login");

-- CreateIndex
CREATE UNIQUE INDEX "users_source_account_key" ON "users"("source_account");

-- CreateIndex
CREATE INDEX "identities_user_id_idx" ON "identities"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "credentials_hash_key" ON "credentials"("hash");

-- CreateIndex
CREATE INDEX "credentials_user_id_idx" ON "credentials"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "account_links_hash_key" ON "account_links"("hash");

-- CreateIndex
CREATE INDEX "issues_state_number_confidential_author_id_idx" ON "issues"("state", "number", "confidential", "author_id");

-- CreateIndex
CREATE INDEX "issues_state_created_at_number_idx" ON "issues"("state", "created_at", "number");

-- CreateIndex
CREATE INDEX "issues_author_id_number_idx" ON "issues"("author_id", "number");

-- CreateIndex
CREATE INDEX "issues_created_at_number_idx" ON "issues"("created_at", "number");

-- CreateIndex
CREATE INDEX "issues_updated_at_number_idx" ON "issues"("updated_at", "number");

-- CreateIndex
CREATE INDEX "issues_comment_count_number_idx" ON "issues"("comment_count", "number");

-- CreateIndex
CREATE INDEX "issues_failure_count_number_idx" ON "issues"("failure_count", "number");

-- CreateIndex
CREATE INDEX "issues_closed_at_confidential_author_id_idx" ON "issues"("closed_at", "confidential", "author_id") WHERE (closed_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_open_passes_idx" ON "issues"("pass_key", "pass", "confidential", "author_id", "number") WHERE ((state = 'open'::issue_state) AND (pass_key IS NOT NULL));

-- CreateIndex
CREATE INDEX "issues_pass_key_number_idx" ON "issues"("pass_key", "number") WHERE (pass_key IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_milestone_id_number_idx" ON "issues"("milestone_id", "number") WHERE (milestone_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_duplicate_of_idx" ON "issues"("duplicate_of") WHERE (duplicate_of IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_regression_of_idx" ON "issues"("regression_of") WHERE (regression_of IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_fixed_in_rocm_key_idx" ON "issues"("fixed_in_rocm_key") WHERE (fixed_in_rocm_key IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_source_repo_source_number_idx" ON "issues"("source_repo", "source_number") WHERE (source_repo IS NOT NULL);

-- CreateIndex
CREATE INDEX "reports_analyzer_version_idx" ON "reports"("analyzer_version");

-- CreateIndex
CREATE UNIQUE INDEX "reports_submission_key_key" ON "reports"("submission_key") WHERE (submission_key IS NOT NULL);

-- CreateIndex
CREATE INDEX "comments_issue_number_id_idx" ON "comments"("issue_number", "id");

-- CreateIndex
CREATE INDEX "comments_author_id_issue_number_idx" ON "comments"("author_id", "issue_number");

-- CreateIndex
CREATE UNIQUE INDEX "comments_submission_key_key" ON "comments"("submission_key") WHERE (submission_key IS NOT NULL);

-- CreateIndex
CREATE INDEX "revisions_issue_number_idx" ON "revisions"("issue_number");

-- CreateIndex
CREATE INDEX "revisions_comment_id_idx" ON "revisions"("comment_id");

-- CreateIndex
CREATE INDEX "events_issue_number_idx" ON "events"("issue_number");

-- CreateIndex
CREATE UNIQUE INDEX "labels_key_key" ON "labels"("key");

-- CreateIndex
CREATE INDEX "issue_labels_label_id_issue_number_idx" ON "issue_labels"("label_id", "issue_number");

-- CreateIndex
CREATE INDEX "assignments_user_id_issue_number_idx" ON "assignments"("user_id", "issue_number");

-- CreateIndex
CREATE UNIQUE INDEX "milestones_key_key" ON "milestones"("key");

-- CreateIndex
CREATE INDEX "sightings_issue_number_idx" ON "sightings"("issue_number");

-- CreateIndex
CREATE INDEX "sightings_comment_id_idx" ON "sightings"("comment_id") WHERE (comment_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "sightings_attachment_id_idx" ON "sightings"("attachment_id") WHERE (attachment_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "sightings_result_id_idx" ON "sightings"("result_id") WHERE (result_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "sightings_origin_id_idx" ON "sightings"("origin_id") WHERE (origin_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "sightings_failing_idx" ON "sightings"("issue_number", "target", "rocm_key", "llvm_major", "private", "author_id") WHERE ((outcome = 'fails'::outcome) AND (NOT dismissed));

-- CreateIndex
CREATE INDEX "sightings_target_issue_number_rocm_key_idx" ON "sightings"("target", "issue_number", "rocm_key") WHERE ((outcome = 'fails'::outcome) AND (NOT dismissed));

-- CreateIndex
CREATE INDEX "sightings_rocm_key_issue_number_idx" ON "sightings"("rocm_key", "issue_number") WHERE ((outcome = 'fails'::outcome) AND (NOT dismissed));

-- CreateIndex
CREATE INDEX "sightings_llvm_major_issue_number_idx" ON "sightings"("llvm_major", "issue_number") WHERE ((outcome = 'fails'::outcome) AND (NOT dismissed));

-- CreateIndex
CREATE INDEX "not_duplicates_higher_number_idx" ON "not_duplicates"("higher_number");

-- CreateIndex
CREATE INDEX "crash_keys_key_idx" ON "crash_keys"("key");

-- CreateIndex
CREATE INDEX "mentions_issue_number_idx" ON "mentions"("issue_number");

-- CreateIndex
CREATE INDEX "mentions_comment_id_idx" ON "mentions"("comment_id");

-- CreateIndex
CREATE INDEX "mentions_user_id_issue_number_idx" ON "mentions"("user_id", "issue_number");

-- CreateIndex
CREATE INDEX "activities_pending_idx" ON "activities"("id") WHERE (pending);

-- CreateIndex
CREATE INDEX "activities_issue_number_idx" ON "activities"("issue_number");

-- CreateIndex
CREATE INDEX "activities_comment_id_idx" ON "activities"("comment_id") WHERE (comment_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "activities_event_id_idx" ON "activities"("event_id") WHERE (event_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "notifications_activity_id_idx" ON "notifications"("activity_id");

-- CreateIndex
CREATE INDEX "notifications_user_id_issue_number_activity_id_idx" ON "notifications"("user_id", "issue_number", "activity_id");

-- CreateIndex
CREATE INDEX "notifications_unread_idx" ON "notifications"("user_id", "issue_number") WHERE (unread);

-- CreateIndex
CREATE UNIQUE INDEX "saved_searches_user_id_name_key" ON "saved_searches"("user_id", "name");

-- CreateIndex
CREATE INDEX "search_matches_search_id_idx" ON "search_matches"("search_id");

-- CreateIndex
CREATE INDEX "attachments_issue_number_idx" ON "attachments"("issue_number");

-- CreateIndex
CREATE INDEX "attachments_comment_id_idx" ON "attachments"("comment_id");

-- CreateIndex
CREATE INDEX "attachments_analyzer_version_idx" ON "attachments"("analyzer_version");

-- CreateIndex
CREATE INDEX "attachments_source_id_idx" ON "attachments"("source_id") WHERE (source_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "attachment_parts_chunk_hash_idx" ON "attachment_parts"("chunk_hash");

-- CreateIndex
CREATE INDEX "runs_issue_number_idx" ON "runs"("issue_number");

-- CreateIndex
CREATE INDEX "runs_attachment_id_idx" ON "runs"("attachment_id") WHERE (attachment_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "runs_comment_id_idx" ON "runs"("comment_id") WHERE (comment_id IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "run_results_run_id_toolchain_id_target_key" ON "run_results"("run_id", "toolchain_id", "target");

-- CreateIndex
CREATE UNIQUE INDEX "reductions_run_id_key" ON "reductions"("run_id");

-- CreateIndex
CREATE INDEX "reductions_result_id_idx" ON "reductions"("result_id");

-- CreateIndex
CREATE INDEX "reductions_attachment_id_idx" ON "reductions"("attachment_id");

-- CreateIndex
CREATE UNIQUE INDEX "run_jobs_result_id_key" ON "run_jobs"("result_id");

-- CreateIndex
CREATE UNIQUE INDEX "run_jobs_reduction_id_key" ON "run_jobs"("reduction_id");

-- CreateIndex
CREATE INDEX "run_jobs_is_rerun_id_idx" ON "run_jobs"("is_rerun", "id");

-- CreateIndex
CREATE INDEX "search_texts_issue_number_idx" ON "search_texts"("issue_number");

-- CreateIndex
CREATE INDEX "search_texts_comment_id_idx" ON "search_texts"("comment_id") WHERE (comment_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "search_texts_words_idx" ON "search_texts" USING GIN ("words");

-- CreateIndex
CREATE INDEX "symbols_text_idx" ON "symbols" USING GIN ("text" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "issue_signatures_issue_number_signature_id_idx" ON "issue_signatures"("issue_number", "signature_id");

-- CreateIndex
CREATE UNIQUE INDEX "imported_issues_issue_number_key" ON "imported_issues"("issue_number");

-- AddForeignKey
ALTER TABLE "users" ADD CONSTRAINT "users_linked_to_id_fkey" FOREIGN KEY ("linked_to_id") REFERENCES "users"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "identities" ADD CONSTRAINT "identities_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "credentials" ADD CONSTRAINT "credentials_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "account_links" ADD CONSTRAINT "account_links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issues" ADD CONSTRAINT "issues_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issues" ADD CONSTRAINT "issues_milestone_id_fkey" FOREIGN KEY ("milestone_id") REFERENCES "milestones"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issues" ADD CONSTRAINT "issues_duplicate_of_fkey" FOREIGN KEY ("duplicate_of") REFERENCES "issues"("number") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issues" ADD CONSTRAINT "issues_regression_of_fkey" FOREIGN KEY ("regression_of") REFERENCES "issues"("number") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reports" ADD CONSTRAINT "reports_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "comments" ADD CONSTRAINT "comments_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "comments" ADD CONSTRAINT "comments_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "revisions" ADD CONSTRAINT "revisions_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "revisions" ADD CONSTRAINT "revisions_comment_id_fkey" FOREIGN KEY ("comment_id") REFERENCES "comments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "revisions" ADD CONSTRAINT "revisions_editor_id_fkey" FOREIGN KEY ("editor_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "events" ADD CONSTRAINT "events_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "events" ADD CONSTRAINT "events_actor_id_fkey" FOREIGN KEY ("actor_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issue_labels" ADD CONSTRAINT "issue_labels_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issue_labels" ADD CONSTRAINT "issue_labels_label_id_fkey" FOREIGN KEY ("label_id") REFERENCES "labels"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "assignments" ADD CONSTRAINT "assignments_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "assignments" ADD CONSTRAINT "assignments_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_comment_id_fkey" FOREIGN KEY ("comment_id") REFERENCES "comments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_attachment_id_fkey" FOREIGN KEY ("attachment_id") REFERENCES "attachments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_result_id_fkey" FOREIGN KEY ("result_id") REFERENCES "run_results"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sightings" ADD CONSTRAINT "sightings_origin_id_fkey" FOREIGN KEY ("origin_id") REFERENCES "sightings"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "not_duplicates" ADD CONSTRAINT "not_duplicates_lower_number_fkey" FOREIGN KEY ("lower_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "not_duplicates" ADD CONSTRAINT "not_duplicates_higher_number_fkey" FOREIGN KEY ("higher_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issue_commits" ADD CONSTRAINT "issue_commits_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "crash_keys" ADD CONSTRAINT "crash_keys_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issue_follows" ADD CONSTRAINT "issue_follows_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issue_follows" ADD CONSTRAINT "issue_follows_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "label_follows" ADD CONSTRAINT "label_follows_label_id_fkey" FOREIGN KEY ("label_id") REFERENCES "labels"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "label_follows" ADD CONSTRAINT "label_follows_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "mentions" ADD CONSTRAINT "mentions_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "mentions" ADD CONSTRAINT "mentions_comment_id_fkey" FOREIGN KEY ("comment_id") REFERENCES "comments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "mentions" ADD CONSTRAINT "mentions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "activities" ADD CONSTRAINT "activities_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "activities" ADD CONSTRAINT "activities_comment_id_fkey" FOREIGN KEY ("comment_id") REFERENCES "comments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "activities" ADD CONSTRAINT "activities_event_id_fkey" FOREIGN KEY ("event_id") REFERENCES "events"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_activity_id_fkey" FOREIGN KEY ("activity_id") REFERENCES "activities"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "address_requests" ADD CONSTRAINT "address_requests_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "saved_searches" ADD CONSTRAINT "saved_searches_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "search_matches" ADD CONSTRAINT "search_matches_search_id_fkey" FOREIGN KEY ("search_id") REFERENCES "saved_searches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "search_matches" ADD CONSTRAINT "search_matches_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "routing_rules" ADD CONSTRAINT "routing_rules_label_id_fkey" FOREIGN KEY ("label_id") REFERENCES "labels"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "routing_rules" ADD CONSTRAINT "routing_rules_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rule_applications" ADD CONSTRAINT "rule_applications_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rule_applications" ADD CONSTRAINT "rule_applications_rule_id_fkey" FOREIGN KEY ("rule_id") REFERENCES "routing_rules"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "removals" ADD CONSTRAINT "removals_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_comment_id_fkey" FOREIGN KEY ("comment_id") REFERENCES "comments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_uploader_id_fkey" FOREIGN KEY ("uploader_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "attachments"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachment_parts" ADD CONSTRAINT "attachment_parts_attachment_id_fkey" FOREIGN KEY ("attachment_id") REFERENCES "attachments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachment_parts" ADD CONSTRAINT "attachment_parts_chunk_hash_fkey" FOREIGN KEY ("chunk_hash") REFERENCES "chunks"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runs" ADD CONSTRAINT "runs_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runs" ADD CONSTRAINT "runs_starter_id_fkey" FOREIGN KEY ("starter_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runs" ADD CONSTRAINT "runs_attachment_id_fkey" FOREIGN KEY ("attachment_id") REFERENCES "attachments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runs" ADD CONSTRAINT "runs_comment_id_fkey" FOREIGN KEY ("comment_id") REFERENCES "comments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "run_results" ADD CONSTRAINT "run_results_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reductions" ADD CONSTRAINT "reductions_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reductions" ADD CONSTRAINT "reductions_result_id_fkey" FOREIGN KEY ("result_id") REFERENCES "run_results"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reductions" ADD CONSTRAINT "reductions_starter_id_fkey" FOREIGN KEY ("starter_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reductions" ADD CONSTRAINT "reductions_attachment_id_fkey" FOREIGN KEY ("attachment_id") REFERENCES "attachments"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "run_jobs" ADD CONSTRAINT "run_jobs_result_id_fkey" FOREIGN KEY ("result_id") REFERENCES "run_results"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "run_jobs" ADD CONSTRAINT "run_jobs_reduction_id_fkey" FOREIGN KEY ("reduction_id") REFERENCES "reductions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "search_texts" ADD CONSTRAINT "search_texts_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "search_texts" ADD CONSTRAINT "search_texts_comment_id_fkey" FOREIGN KEY ("comment_id") REFERENCES "comments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issue_signatures" ADD CONSTRAINT "issue_signatures_signature_id_fkey" FOREIGN KEY ("signature_id") REFERENCES "signatures"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issue_signatures" ADD CONSTRAINT "issue_signatures_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "match_profiles" ADD CONSTRAINT "match_profiles_issue_number_fkey" FOREIGN KEY ("issue_number") REFERENCES "issues"("number") ON DELETE CASCADE ON UPDATE CASCADE;
