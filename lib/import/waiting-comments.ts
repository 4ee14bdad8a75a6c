import { db } from "@/lib/db/client";
import { toJsonText } from "@/lib/db/json";
import type { LoneComment, SourceComment } from "./source";

/** Keeps comments until their issue comes, in this run or a later one. */
export async function holdComments(comments: LoneComment[]): Promise<void> {
  const rows = new Map(comments.map((row) => [`${row.address} ${row.comment.key}`, row]));
  await db().$executeRaw`
    INSERT INTO waiting_comments (address, key, comment)
    SELECT address, comment->>'key', comment
    FROM jsonb_to_recordset(${toJsonText([...rows.values()])}::jsonb) AS t (address text, comment jsonb)
    ON CONFLICT (address, key) DO UPDATE SET comment = excluded.comment`;
}

export async function findWaiting(addresses: string[]): Promise<Map<string, SourceComment[]>> {
  const rows = await db().$queryRaw<{ address: string; comments: SourceComment[] }[]>`
    SELECT address, json_agg(comment ORDER BY length(key), key) AS comments FROM waiting_comments
    WHERE address = ANY(${addresses}::text[]) GROUP BY address`;
  return new Map(rows.map(({ address, comments }) => [address, comments]));
}

/** Some of the imported issues that have comments waiting. */
export async function findAwaited(limit: number): Promise<string[]> {
  const rows = await db().$queryRaw<{ address: string }[]>`
    SELECT DISTINCT address FROM waiting_comments JOIN imported_issues USING (address) ORDER BY address LIMIT ${limit}`;
  return rows.map(({ address }) => address);
}

/** Takes these and no others, since more may have come for the same issue meanwhile. */
export async function releaseComments(delivered: Map<string, SourceComment[]>): Promise<void> {
  const rows = [...delivered].flatMap(([address, comments]) => comments.map((comment) => ({ address, comment })));
  if (rows.length === 0) return;
  await db().$executeRaw`
    DELETE FROM waiting_comments w USING jsonb_to_recordset(${toJsonText(rows)}::jsonb) AS t (address text, comment jsonb)
    WHERE w.address = t.address AND w.key = t.comment->>'key' AND w.comment = t.comment`;
}

/** Oldest first, and each once. */
export function inOrder(comments: SourceComment[]): SourceComment[] {
  const distinct = [...new Map(comments.map((comment) => [comment.key, comment])).values()];
  return distinct.every(({ createdAt }) => createdAt)
    ? distinct.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0))
    : distinct;
}
