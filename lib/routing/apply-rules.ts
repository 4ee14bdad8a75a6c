import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { RuleEffect } from "@/lib/db/generated/enums";
import { PREPARED } from "@/lib/db/prepared";
import { type IssueChange, recordChanges } from "@/lib/issues/changes";
import { type DueRule, findDueRules } from "./find-due-rules";

/** Any query that an effect could make true or false has one of these words. */
const READS_EFFECTS = /label|assignee|involves/i;

/** Each acts on the row in `turn`, if there is one, and returns the IssueChange that it made. */
const EFFECTS: Record<RuleEffect, Prisma.Sql> = {
  label: Prisma.sql`
    INSERT INTO issue_labels (issue_number, label_id) SELECT issue_number, target_id FROM turn ON CONFLICT DO NOTHING
    RETURNING (
      SELECT json_build_object('type', 'labeled', 'removed', '[]'::json,
        'added', json_build_array(json_build_object('name', name, 'color', color)))
      FROM labels WHERE id = label_id
    ) AS change`,
  assign: Prisma.sql`
    INSERT INTO assignments (issue_number, user_id)
    SELECT issue_number, id FROM turn JOIN users ON id = target_id WHERE disabled_at IS NULL AND role <> 'reporter'
    ON CONFLICT DO NOTHING
    RETURNING (
      SELECT json_build_object('type', 'assigned', 'removed', '[]'::json, 'added', json_build_array(login))
      FROM users WHERE id = user_id
    ) AS change`,
  notify: Prisma.sql`
    SELECT json_build_object('type', 'notified', 'login', login) AS change
    FROM turn JOIN users ON id = target_id WHERE disabled_at IS NULL`,
};

async function applyRule(tx: Transaction, number: number, causeId: number | null, rule: DueRule): Promise<void> {
  const { id, name, effect, targetId } = rule;
  const made = await tx.$queryRaw<{ change: IssueChange }[]>`${PREPARED}
    WITH applied AS (
      INSERT INTO rule_applications (issue_number, rule_id)
      SELECT ${number}::int, id FROM routing_rules WHERE id = ${id} FOR KEY SHARE
      RETURNING issue_number
    ), turn AS (
      SELECT issue_number, ${targetId}::int AS target_id FROM applied WHERE NOT EXISTS (
        SELECT 1 FROM removals WHERE issue_number = ${number} AND effect = ${effect}::rule_effect AND target_id = ${targetId})
    )
    ${EFFECTS[effect]}`;
  await recordChanges(
    tx,
    { rule: name, causeId },
    number,
    made.map(({ change }) => change),
  );
}

/** `alongside` is a write that rides on the first statement. It ends because each rule has one turn. */
export async function applyRules(
  tx: Transaction,
  number: number,
  causeId: number | null,
  alongside?: Prisma.Sql,
): Promise<void> {
  const { due, queries } = await findDueRules(tx, number, alongside);
  // Then each rule must see what the one before it did.
  const areChained = queries.some((query) => READS_EFFECTS.test(query));
  for (const rule of areChained ? due.slice(0, 1) : due) await applyRule(tx, number, causeId, rule);
  if (areChained && due.length > 0) await applyRules(tx, number, causeId);
}
