import type { Actor } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { compileStoredQuery } from "./compile-stored-query";

/** For someone who has lost access: a public issue may have matched their search through a private file. */
export async function forgetHiddenMatches(tx: Transaction, owner: Actor): Promise<void> {
  for (const { id, query } of await tx.savedSearch.findMany({ where: { userId: owner.id, following: true } })) {
    const where = (await compileStoredQuery(tx, owner, query))?.where ?? Prisma.sql`FALSE`;
    await tx.$executeRaw`
      DELETE FROM search_matches m
      WHERE search_id = ${id} AND NOT EXISTS (SELECT FROM issues i WHERE i.number = m.issue_number AND ${where})`;
  }
  await tx.$executeRaw`
    DELETE FROM notifications n WHERE user_id = ${owner.id} AND reason = 'search' AND NOT EXISTS (
      SELECT FROM search_matches m JOIN saved_searches s ON s.id = m.search_id
      WHERE m.issue_number = n.issue_number AND s.user_id = n.user_id)`;
}
