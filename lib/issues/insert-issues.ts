import { ANALYZER_VERSION } from "@/lib/analysis/version";
import { type CommentColumns, commentSightings, commentWrites, type NewComment } from "@/lib/comments/insert-comments";
import type { Transaction } from "@/lib/db/client";
import type { Issue, Report } from "@/lib/db/generated/client";
import { rowWrites } from "@/lib/db/insert-rows";
import { writeTogether } from "@/lib/db/write-together";
import { profileWrites } from "@/lib/duplicates/index-profiles";
import { idsOfOtherFailures } from "@/lib/facts/other-failures";
import { collectReadings } from "@/lib/facts/readings";
import { searchWrites } from "@/lib/search/index-texts";
import { reportAndFileRows, type SightingRow } from "@/lib/sightings/sighting-rows";
import type { DerivedIssue } from "./derive-issue";

/** What is not read from the texts. The issues of one call give the same columns. */
export interface NewIssue {
  derived: DerivedIssue;
  issue: Pick<Issue, "number" | "authorId" | "createdAt"> & Partial<Issue>;
  report: Partial<Pick<Report, "submissionKey" | "sourceUrl" | "links">>;
  /** Side by side with the derived ones. */
  comments: CommentColumns[];
}

interface Rows {
  issue: Partial<Issue>;
  report: Partial<Record<keyof Report, unknown>>;
  comments: NewComment[];
  sightings: SightingRow[];
}

function rowsOf({ derived, issue, report, comments: columns }: NewIssue): Rows {
  const { number: issueNumber, authorId, createdAt } = issue;
  const { title, body, analysis, corrections, facts, hasReproducer } = derived;
  const given = derived.comments.map((comment, at) => ({
    ...comment,
    ...(columns[at] as CommentColumns),
    issueNumber,
  }));
  const readings = collectReadings({ authorId, report: { analysis, corrections }, comments: given, attachments: [] });
  const others = idsOfOtherFailures(readings, "comment");
  const comments = given.map((comment) => ({ ...comment, isOtherFailure: others.includes(comment.id) }));
  const sightings = reportAndFileRows(issue, readings, corrections).map((row) => ({ ...row, createdAt }));
  const seen = [...sightings, ...comments.flatMap(commentSightings).filter(({ dismissed }) => !dismissed)];
  const counts = {
    commentCount: comments.length,
    failureCount: seen.filter(({ outcome }) => outcome === "fails").length,
  };
  return {
    issue: { title, hasReproducer, updatedAt: createdAt, ...counts, ...facts.issue, ...issue },
    report: { issueNumber, body, analysis, analyzerVersion: ANALYZER_VERSION, corrections, ...facts.report, ...report },
    comments,
    sightings,
  };
}

/** Writes any number of new issues, with their comments and all that is derived, in one statement. */
export function insertIssues(tx: Transaction, issues: NewIssue[]): Promise<void> {
  const rows = issues.map(rowsOf);
  return writeTogether(tx, [
    ...rowWrites(
      "issues",
      rows.map(({ issue }) => issue),
    ),
    ...rowWrites(
      "reports",
      rows.map(({ report }) => report),
    ),
    ...rowWrites(
      "sightings",
      rows.flatMap(({ sightings }) => sightings),
    ),
    ...commentWrites(rows.flatMap(({ comments }) => comments)),
    ...searchWrites(
      issues.map(({ issue, derived }) => ({ issueNumber: issue.number, commentId: null, ...derived.search })),
    ),
    ...profileWrites(issues.map(({ issue, derived }) => ({ number: issue.number, profile: derived.profile }))),
  ]);
}
