import type { Viewer } from "@/lib/accounts/actor";
import { Prisma } from "@/lib/db/generated/client";
import type { LabelBadge } from "@/lib/labels/labels";
import type { FixedIn } from "./changes";
import type { CloseReason } from "./close-reasons";
import { ifVisible } from "./visibility";

/** An issue as a row of the list. */
export interface IssueSummary {
  number: number;
  title: string;
  state: "open" | "closed";
  stateReason: CloseReason | null;
  confidential: boolean;
  author: string;
  assignees: string[];
  labels: LabelBadge[];
  commentCount: number;
  createdAt: Date;
  targets: string[];
  rocmVersion: string | null;
  pass: string | null;
}

export const SUMMARY_COLUMNS = Prisma.sql`
  i.number, i.title, i.state::text, i.state_reason AS "stateReason", i.confidential,
  i.comment_count AS "commentCount", i.created_at AS "createdAt", i.targets, i.rocm_version AS "rocmVersion", i.pass,
  (SELECT login FROM users WHERE id = i.author_id) AS author,
  ARRAY(
    SELECT (SELECT login FROM users WHERE id = a.user_id) FROM assignments a WHERE a.issue_number = i.number ORDER BY 1
  ) AS assignees,
  (
    SELECT coalesce(json_agg(json_build_object('name', l.name, 'color', l.color) ORDER BY l.key), '[]')
    FROM issue_labels il JOIN labels l ON l.id = il.label_id WHERE il.issue_number = i.number
  ) AS labels`;

export interface IssueHead extends IssueSummary {
  authorId: number;
  milestone: string | null;
  locked: boolean;
  links: string[];
  /** Null also when the viewer may not see the original. */
  duplicateOf: number | null;
  /** The fixed issue, possibly this one, whose crash it shows on a version that has the fix. */
  regressionOf: number | null;
  fixedIn: FixedIn | null;
  updatedAt: Date;
  closedAt: Date | null;
}

/** `duplicateOf` and `fixedIn` of the issue `i`. */
export function resolutionColumns(viewer: Viewer): Prisma.Sql {
  return Prisma.sql`
    ${ifVisible(viewer, Prisma.sql`i.duplicate_of`)} AS "duplicateOf",
    CASE WHEN coalesce(i.fixed_in_rocm, i.fixed_in_llvm, i.fixed_in_commit) IS NOT NULL
      THEN json_build_object('rocm', i.fixed_in_rocm, 'llvm', i.fixed_in_llvm, 'commit', i.fixed_in_commit)
    END AS "fixedIn"`;
}

export const WITH_REPORT = Prisma.sql`JOIN reports report ON report.issue_number = i.number`;

/** They need WITH_REPORT. */
export function headColumns(viewer: Viewer): Prisma.Sql {
  return Prisma.sql`${SUMMARY_COLUMNS},
    i.author_id AS "authorId", i.updated_at AS "updatedAt", i.closed_at AS "closedAt",
    (SELECT name FROM milestones WHERE id = i.milestone_id) AS milestone,
    i.locked, report.links,
    ${ifVisible(viewer, Prisma.sql`i.regression_of`)} AS "regressionOf", ${resolutionColumns(viewer)}`;
}
