import path from "node:path";
import { unescape as decodePercents } from "node:querystring";
import type { Actor } from "@/lib/accounts/actor";
import { claimDraftFiles } from "@/lib/attachments/draft-files";
import { readAttachment } from "@/lib/attachments/read-attachment";
import { uploadAttachment } from "@/lib/attachments/upload-attachment";
import { countedText } from "@/lib/comments/counted-text";
import { db } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import { Refusal } from "@/lib/errors";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { describeFailure } from "@/lib/github/fetch-within";
import { downloadUpload, findUploads, UPLOAD_HINT } from "@/lib/github/uploads";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { LIMITS } from "@/lib/limits";
import { withoutNotifying } from "@/lib/notifications/record-activity";
import { findImported, fingerprint } from "./snapshot";

const ISSUES_AT_ONCE = 100;

interface Post {
  address: string;
  issueNumber: number;
  commentId: number | null;
  author: Actor;
  body: string;
  fetched: string[];
}

function findPosts(addresses: string[]): Promise<Post[]> {
  return db().$queryRaw<Post[]>`
    SELECT address, m.issue_number AS "issueNumber", p.id AS "commentId", p.body, coalesce(snapshot->'files', '[]') AS fetched,
      (SELECT json_build_object('id', id, 'login', login, 'role', role) FROM users WHERE id = p.author_id) AS author
    FROM imported_issues m, LATERAL (
      SELECT NULL::int AS id, author_id, body FROM issues JOIN reports ON issue_number = number WHERE number = m.issue_number
      UNION ALL SELECT id, author_id, body FROM comments WHERE issue_number = m.issue_number AND imported AND NOT hidden
    ) p
    WHERE address = ANY(${addresses}::text[]) AND p.body ~ ${UPLOAD_HINT} ORDER BY m.issue_number, p.id NULLS FIRST`;
}

async function* bytesOf({ body }: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* body ?? [];
  } catch (error) {
    throw new Refusal("unavailable", `The download broke off: ${describeFailure(error as Error)}`);
  }
}

/** The file waits in a draft until one transaction attaches it and notes that, so a kill cannot double it. */
async function attach({ address, issueNumber, commentId, author }: Post, url: string, origin: string): Promise<void> {
  const response = await downloadUpload(url, origin).catch((error: Error) => {
    throw new Refusal("unavailable", describeFailure(error));
  });
  const own = decodePercents(path.posix.basename(url));
  const name = (own + (own.includes(".") ? "" : path.posix.extname(new URL(response.url).pathname))).slice(
    -LIMITS.fileNameLength,
  );
  const { id } = await uploadAttachment(author, { issueNumber: null, bytes: bytesOf(response) }, { name });
  await readAttachment(id);
  await db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM tracker FOR UPDATE`;
    const snapshot = (await findImported(tx, [address])).get(address)?.snapshot;
    if (!snapshot || snapshot.files?.includes(fingerprint(url)) || !(await unsafeLockIssue(tx, issueNumber))) return;
    if (commentId !== null && (await tx.comment.count({ where: { id: commentId } })) === 0) return;
    await claimDraftFiles(tx, author, [{ id, private: false }], { issueNumber, commentId });
    await refreshFacts(tx, issueNumber);
    snapshot.files = [...(snapshot.files ?? []), fingerprint(url)];
    await tx.importedIssue.updateMany({ where: { address }, data: { snapshot: toJson(snapshot) } });
  });
}

/** Attaches the files that these issues link to on the GitHub at `origin`, each once, and tells how each went. */
export async function* fetchAttachments(
  addresses: string[],
  origin: string,
): AsyncGenerator<{ url: string; fault?: string }> {
  for (let start = 0; start < addresses.length; start += ISSUES_AT_ONCE) {
    const tried = new Set<string>();
    for (const post of await findPosts(addresses.slice(start, start + ISSUES_AT_ONCE))) {
      for (const url of findUploads(countedText(post.body), origin).slice(0, LIMITS.attachmentsPerPost)) {
        if (post.fetched.includes(fingerprint(url)) || tried.has(`${post.address} ${url}`)) continue;
        tried.add(`${post.address} ${url}`);
        try {
          await withoutNotifying(() => attach(post, url, origin));
          yield { url };
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          yield { url, fault: error.message };
        }
      }
    }
  }
}
