import type { Actor } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import { referencedIssues } from "@/lib/markdown/referenced-issues";
import { settings } from "@/lib/settings";
import { recordChanges } from "./changes";
import { visibleIssues } from "./visibility";

/** Notes on each issue that a post links to where it was mentioned, once for each mentioning issue. */
export async function recordBackReferences(tx: Transaction, actor: Actor, from: number, body: string): Promise<void> {
  const numbers = referencedIssues(body, settings().url).filter((number) => number !== from);
  if (numbers.length === 0) return;
  const change = { type: "referenced", issue: from } as const;
  const unaware = await tx.$queryRaw<{ number: number }[]>`
    SELECT i.number FROM issues i
    WHERE i.number = ANY(${numbers}::int[]) AND NOT i.locked AND ${visibleIssues(actor)}
      AND NOT EXISTS (SELECT FROM events WHERE issue_number = i.number AND change = ${JSON.stringify(change)}::jsonb)`;
  for (const { number } of unaware) await recordChanges(tx, actor, number, [change]);
}
