import type { Transaction } from "@/lib/db/client";
import type { IssueChange } from "@/lib/issues/changes";

/** Keeps ids where the timeline keeps names, so that renaming a label does not let a rule put it back. */
export async function rememberRemovals(tx: Transaction, issueNumber: number, changes: IssueChange[]): Promise<void> {
  const labels = changes.flatMap((change) => (change.type === "labeled" ? change.removed : []));
  const logins = changes.flatMap((change) => (change.type === "assigned" ? change.removed : []));
  if (labels.length + logins.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO removals (issue_number, effect, target_id)
    SELECT ${issueNumber}::int, 'label'::rule_effect, id FROM labels WHERE name = ANY(${labels.map(({ name }) => name)}::text[])
    UNION ALL SELECT ${issueNumber}::int, 'assign', id FROM users WHERE login = ANY(${logins}::text[])
    ON CONFLICT DO NOTHING`;
}
