import type { Actor } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { compileStoredQuery } from "./compile-stored-query";

/** Keeps a statement's parameters far below the protocol's limit. */
const SEARCHES_PER_STATEMENT = 20;

export interface Match {
  userId: number;
  issueNumber: number;
}

interface Followed {
  id: number;
  query: string;
  owner: Actor;
}

async function matchSome(tx: Transaction, searches: Followed[], numbers: number[]): Promise<Match[]> {
  const selects: Prisma.Sql[] = [];
  for (const { id, query, owner } of searches) {
    const where = (await compileStoredQuery(tx, owner, query))?.where ?? Prisma.sql`FALSE`;
    selects.push(
      Prisma.sql`SELECT ${id}::int, i.number FROM issues i WHERE i.number = ANY(${numbers}::int[]) AND ${where}`,
    );
  }
  return tx.$queryRaw<Match[]>`
    WITH matching (search_id, issue_number) AS (${Prisma.join(selects, " UNION ALL ")}),
    gone AS (
      DELETE FROM search_matches
      WHERE issue_number = ANY(${numbers}::int[]) AND search_id = ANY(${searches.map(({ id }) => id)}::int[])
        AND (search_id, issue_number) NOT IN (SELECT * FROM matching)
    )
    INSERT INTO search_matches (search_id, issue_number) SELECT * FROM matching ON CONFLICT DO NOTHING
    RETURNING issue_number AS "issueNumber", (SELECT user_id FROM saved_searches WHERE id = search_id) AS "userId"`;
}

/** Tries every followed search on these issues, each as its owner, and returns the matches that are new. */
export async function matchFollowedSearches(tx: Transaction, numbers: number[]): Promise<Match[]> {
  // The lock keeps a search from being unfollowed or deleted while its matches are written.
  const searches = await tx.$queryRaw<Followed[]>`
    SELECT s.id, s.query, json_build_object('id', u.id, 'login', u.login, 'role', u.role) AS owner
    FROM saved_searches s JOIN users u ON u.id = s.user_id WHERE s.following AND u.disabled_at IS NULL FOR SHARE OF s`;
  const matches: Match[] = [];
  for (let start = 0; start < searches.length; start += SEARCHES_PER_STATEMENT) {
    matches.push(...(await matchSome(tx, searches.slice(start, start + SEARCHES_PER_STATEMENT), numbers)));
  }
  return matches;
}
