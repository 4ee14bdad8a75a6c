import { Prisma } from "@/lib/db/generated/client";
import type { Reason } from "./reasons";

/** One reason for a person to hear of an issue, or their choice not to. */
export interface Tie {
  issueNumber: number;
  userId: number;
  reason: Reason | "unfollowed";
  /** The issue that they follow: this one, or a duplicate of it. */
  via: number;
  /** The key of the label that they follow. */
  label: string | null;
}

/**
 * Selects the Ties of these issues. They are worked out each time, so that reopening a duplicate undoes its part.
 * A confidential duplicate passes on no followers of its own duplicates, who would learn where it leads.
 */
export function selectTies(numbers: number[]): Prisma.Sql {
  // Postgres keeps no plan for a list of unknown length.
  const wanted = numbers.length === 1 ? Prisma.sql`${numbers[0]}` : Prisma.sql`ANY(${numbers}::int[])`;
  return Prisma.sql`
    WITH RECURSIVE family (root, number, author_id, passes_on) AS (
      SELECT number, number, author_id, TRUE FROM issues WHERE number = ${wanted}
      UNION SELECT root, d.number, d.author_id, NOT d.confidential
      FROM family JOIN issues d ON d.duplicate_of = family.number WHERE passes_on
    )
    SELECT root AS "issueNumber", tie.user_id AS "userId", tie.reason, f.number AS via, tie.label
    FROM family f, LATERAL (
      SELECT f.author_id AS user_id, 'author' AS reason, NULL AS label
      UNION ALL SELECT user_id, CASE WHEN following THEN 'chosen' ELSE 'unfollowed' END, NULL
        FROM issue_follows WHERE issue_number = f.number
      UNION ALL SELECT user_id, 'assignee', NULL FROM assignments WHERE issue_number = f.number
      UNION ALL SELECT DISTINCT author_id, 'commenter', NULL FROM comments WHERE issue_number = f.number
      UNION ALL SELECT user_id, 'mentioned-earlier', NULL FROM mentions WHERE issue_number = f.number
      UNION ALL SELECT user_id, 'label', (SELECT key FROM labels WHERE id = label_id)
        FROM issue_labels JOIN label_follows USING (label_id) WHERE issue_number = f.number AND f.number = root
      UNION ALL SELECT (SELECT user_id FROM saved_searches WHERE id = search_id), 'search', NULL
        FROM search_matches WHERE issue_number = f.number AND f.number = root
    ) tie`;
}

export function hasUnfollowed(ties: Tie[], issueNumber: number): boolean {
  return ties.some(({ reason, via }) => reason === "unfollowed" && via === issueNumber);
}

/** Why one person, whose ties to one issue these are, follows it. */
export function reasonsToFollow(ties: Tie[]): Reason[] {
  return ties.flatMap(({ issueNumber, reason, via }) => {
    if (reason === "unfollowed" || hasUnfollowed(ties, issueNumber) || hasUnfollowed(ties, via)) return [];
    return via === issueNumber ? reason : "duplicate";
  });
}
