import type { Actor } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import { mentionCandidates } from "@/lib/markdown/mentions";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { insertActivity } from "./record-activity";

export interface PostText {
  /** Null for the report. */
  commentId: number | null;
  body: string;
}

/** Users' own quotes and angle brackets are escaped, so only the renderer writes this. */
const MENTION_LINK = /<a [^<>]*class="mention"[^<>]*>@([\w.-]+)<\/a>/g;

/** Asks the renderer, so that exactly the people who are linked are told. */
async function mentionedUsers(tx: Transaction, body: string): Promise<number[]> {
  const candidates = mentionCandidates(body);
  if (candidates.length === 0) return [];
  const users = await tx.$queryRaw<{ id: number; login: string }[]>`
    SELECT id, login FROM users WHERE login = ANY(${candidates}::text[])`;
  if (users.length === 0) return [];
  const html = renderMarkdown(body, { logins: new Set(users.map(({ login }) => login)) });
  const linked = new Set([...html.matchAll(MENTION_LINK)].map(([, login]) => login?.toLowerCase()));
  return users.filter(({ login }) => linked.has(login)).map(({ id }) => id);
}

/** For a new post. It notifies nobody, and returns the ids of those mentioned. */
export async function storeMentions(
  tx: Transaction,
  issueNumber: number,
  { commentId, body }: PostText,
): Promise<number[]> {
  const ids = await mentionedUsers(tx, body);
  if (ids.length > 0) await tx.mention.createMany({ data: ids.map((userId) => ({ issueNumber, commentId, userId })) });
  return ids;
}

/** For an edited post. Only those whom it did not mention before are told. */
export async function updateMentions(
  tx: Transaction,
  editor: Actor,
  issueNumber: number,
  post: PostText,
): Promise<void> {
  const { commentId } = post;
  const before = await tx.$queryRaw<{ id: number }[]>`
    DELETE FROM mentions WHERE issue_number = ${issueNumber} AND comment_id IS NOT DISTINCT FROM ${commentId}::int
    RETURNING user_id AS id`;
  const mentioned = (await storeMentions(tx, issueNumber, post)).filter((id) => !before.some((old) => old.id === id));
  if (mentioned.length === 0) return;
  await tx.$executeRaw(insertActivity({ issueNumber, kind: "mentioned", actorId: editor.id, commentId, mentioned }));
}
