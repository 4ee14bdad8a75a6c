import { db } from "@/lib/db/client";
import { settle } from "@/lib/issues/settle";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { withoutNotifying } from "@/lib/notifications/record-activity";

/** Those that name a fix, or share a crash with one or with its duplicates, where either side is among `numbers`. */
function findSuspects(numbers: number[]): Promise<{ number: number }[]> {
  // It starts from the fixes, since issues from GitHub name none.
  return db().$queryRaw`
    WITH RECURSIVE family (number, is_fix, is_read) AS (
      SELECT number, TRUE, number = ANY(${numbers}::int[]) FROM issues WHERE coalesce(fixed_in_rocm, fixed_in_llvm) IS NOT NULL
      UNION
      SELECT d.number, FALSE, is_read OR d.number = ANY(${numbers}::int[]) FROM family f JOIN issues d ON d.duplicate_of = f.number
    ), fixed AS (
      SELECT signature_id, bool_or(is_read) AS is_read
      FROM family JOIN issue_signatures ON issue_number = number JOIN signatures s ON s.id = signature_id AND s.is_specific
      GROUP BY signature_id
    )
    SELECT number FROM family WHERE is_fix AND is_read
    UNION
    SELECT issue_number FROM fixed JOIN issue_signatures USING (signature_id) JOIN issues i ON i.number = issue_number
    WHERE i.duplicate_of IS NULL AND (is_read OR issue_number = ANY(${numbers}::int[]))
    ORDER BY number`;
}

/** Comes last in an import, since a fix may come after its regression, or have its crash from a duplicate. */
export function markRegressions(numbers: number[]): Promise<void> {
  return withoutNotifying(async () => {
    for (const { number } of await findSuspects(numbers)) {
      await db().$transaction(async (tx) => {
        if (await unsafeLockIssue(tx, number)) await settle(tx, number);
      });
    }
  });
}
