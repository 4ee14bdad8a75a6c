import type { Actor } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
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

/** Comes before a comment is hidden or deleted, and takes back the notes that no other post of its issue calls for. */
export async function withdrawBackReferences(tx: Transaction, from: number, commentId: number): Promise<void> {
  const referencedIn = async (bodies: Prisma.Sql): Promise<number[]> =>
    (await tx.$queryRaw<{ body: string }[]>(bodies)).flatMap(({ body }) => referencedIssues(body, settings().url));
  const numbers = await referencedIn(Prisma.sql`
    SELECT body FROM comments WHERE id = ${commentId} UNION ALL SELECT body FROM revisions WHERE comment_id = ${commentId}`);
  if (numbers.length === 0) return;
  const kept = await referencedIn(Prisma.sql`
    SELECT body FROM reports WHERE issue_number = ${from} AND source_url IS NULL
    UNION ALL SELECT body FROM comments WHERE issue_number = ${from} AND id <> ${commentId} AND NOT (hidden OR imported)`);
  await tx.event.deleteMany({
    where: { issueNumber: { in: numbers, notIn: kept }, change: { equals: { type: "referenced", issue: from } } },
  });
}
