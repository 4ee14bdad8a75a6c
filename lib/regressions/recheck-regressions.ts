import { db } from "@/lib/db/client";
import { settle } from "@/lib/issues/settle";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { afterIssueChange } from "@/lib/routing/after-issue-change";

/** A fix that is named later, changed or hidden decides anew which reports of its crash are regressions. */
export async function recheckRegressions(fixed: number): Promise<void> {
  const issues = await db().$queryRaw<{ number: number }[]>`
    WITH RECURSIVE family (number) AS (
      SELECT ${fixed}::int UNION SELECT d.number FROM issues d JOIN family f ON d.duplicate_of = f.number
    )
    SELECT theirs.issue_number AS number
    FROM family JOIN issue_signatures ours ON ours.issue_number = family.number
      JOIN signatures s ON s.id = ours.signature_id AND s.is_specific
      JOIN issue_signatures theirs ON theirs.signature_id = s.id
    UNION SELECT number FROM issues WHERE regression_of = ${fixed}`;
  for (const { number } of issues) {
    await db().$transaction(async (tx) => {
      if (!(await unsafeLockIssue(tx, number))) return;
      await settle(tx, number);
      await afterIssueChange(tx, null, number);
    });
  }
}
