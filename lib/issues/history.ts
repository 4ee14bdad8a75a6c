import { structuredPatch } from "diff";
import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { pageOfTexts, type SizedText } from "@/lib/db/page-of-texts";
import { Refusal } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import { longText } from "@/lib/text/schemas";
import { requireVisibleIssue, visibleComments } from "./visibility";

const MAX_EDITS_SHOWN = 50;
/** Past this many changed lines, a diff takes too long and the edit is shown as a rewrite. */
const MAX_DIFF_LINES = 1000;

export interface PostSource {
  /** Null for a comment. */
  title: string | null;
  body: string;
  revision: number;
}

export interface PastEdit {
  id: number;
  editor: string;
  createdAt: Date;
  /** Lines of a unified diff, each led by "+", "-" or a space. */
  hunks: string[][];
}

/** The text of a comment, or without one of the report, to edit. */
export async function getPostSource(
  viewer: Viewer,
  issueNumber: number,
  commentId: number | null,
): Promise<PostSource> {
  await requireVisibleIssue(viewer, issueNumber);
  const select = { body: true, revision: true };
  if (commentId === null) {
    const { issue, ...report } = await db().report.findUniqueOrThrow({
      where: { issueNumber },
      select: { ...select, issue: { select: { title: true } } },
    });
    return { ...report, title: issue.title };
  }
  const comment = await db().comment.findUnique({
    where: { ...visibleComments(viewer), id: commentId, issueNumber },
    select,
  });
  if (!comment) throw new Refusal("not-found", "This comment has been deleted or hidden.");
  return { ...comment, title: null };
}

function diffTexts(before: string, after: string): string[][] {
  const [from, to] = [before, after].map((text) => `${text.replaceAll("\r\n", "\n")}\n`) as [string, string];
  const patch = structuredPatch("", "", from, to, "", "", { context: 2, maxEditLength: MAX_DIFF_LINES });
  const marked = (text: string, mark: string): string[] => text.split("\n").map((line) => mark + line);
  return patch?.hunks.map(({ lines }) => lines) ?? [[...marked(before, "-"), ...marked(after, "+")]];
}

/** What others changed since an editor loaded `base`. */
export async function compareWithCurrent(
  viewer: Viewer,
  issueNumber: number,
  commentId: number | null,
  base: string,
): Promise<{ source: PostSource; hunks: string[][] }> {
  const source = await getPostSource(viewer, issueNumber, commentId);
  return { source, hunks: diffTexts(parseInput(longText("The text"), base), source.body) };
}

/** Newest first. */
export async function listEdits(viewer: Viewer, issueNumber: number, commentId: number | null): Promise<PastEdit[]> {
  const current = await getPostSource(viewer, issueNumber, commentId);
  const { items: revisions } = await pageOfTexts({ limit: MAX_EDITS_SHOWN }, async ({ limit }, selectText) => ({
    items: await db().$queryRaw<(Omit<PastEdit, "hunks"> & SizedText)[]>`
      SELECT r.id, u.login AS editor, r.created_at AS "createdAt", ${selectText(Prisma.raw("r.body"))}
      FROM revisions r JOIN users u ON u.id = r.editor_id
      WHERE r.issue_number = ${issueNumber} AND r.comment_id IS NOT DISTINCT FROM ${commentId}::int
      ORDER BY r.id DESC LIMIT ${limit}`,
    next: null,
  }));
  return revisions.map(({ id, editor, createdAt, body }, index) => ({
    id,
    editor,
    createdAt,
    hunks: diffTexts(body, (revisions[index - 1] ?? current).body),
  }));
}
