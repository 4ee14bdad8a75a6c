import { isMaintainer, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { existingLogins } from "@/lib/accounts/users";
import { parseAddress } from "@/lib/import/address";
import { mentionCandidates } from "@/lib/markdown/mentions";
import { type RenderOptions, renderMarkdown } from "@/lib/markdown/render-markdown";
import { parseInput } from "@/lib/parse-input";
import { originalReferences } from "./original-references";
import { commentSchema } from "./post-fields";

/** Renders Markdown texts with one look-up of the people that they mention. */
async function renderPosts(bodies: string[], options: RenderOptions = {}): Promise<string[]> {
  const logins = await existingLogins([...new Set(bodies.flatMap((body) => mentionCandidates(body)))]);
  return bodies.map((body) => renderMarkdown(body, { ...options, logins }));
}

/** In imported text, "#12" is the original's neighbour, and "@name" is not the account of that name here. */
export async function renderIssuePosts(
  viewer: Viewer,
  { number, sourceUrl }: { number: number; sourceUrl: string | null },
  posts: { body: string; imported: boolean }[],
): Promise<string[]> {
  const bodies = (imported: boolean): string[] => posts.map((post) => (post.imported === imported ? post.body : ""));
  const runHref = isMaintainer(viewer) ? (block: string): string => `/issues/${number}/run?block=${block}` : undefined;
  if (sourceUrl === null)
    return renderPosts(
      posts.map(({ body }) => body),
      { runHref },
    );
  const [own, issueHref] = await Promise.all([
    renderPosts(bodies(false), { runHref }),
    originalReferences(viewer, sourceUrl, bodies(true)),
  ]);
  // An address without a repository is another Icebox's, which hosts none.
  const githubOrigin = parseAddress(sourceUrl)?.repo ? new URL(sourceUrl).origin : undefined;
  return posts.map(({ body, imported }, index) =>
    imported ? renderMarkdown(body, { issueHref, githubOrigin, runHref }) : (own[index] ?? ""),
  );
}

export async function previewMarkdown(viewer: Viewer, text: unknown): Promise<string> {
  requireSignedIn(viewer);
  const [html = ""] = await renderPosts([parseInput(commentSchema, text).text]);
  return html;
}
