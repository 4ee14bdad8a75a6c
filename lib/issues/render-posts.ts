import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { existingLogins } from "@/lib/accounts/users";
import { mentionCandidates } from "@/lib/markdown/mentions";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { parseInput } from "@/lib/parse-input";
import { commentSchema } from "./post-fields";

/** Renders Markdown texts with one look-up of the people that they mention. */
export async function renderPosts(bodies: string[]): Promise<string[]> {
  const logins = await existingLogins([...new Set(bodies.flatMap((body) => mentionCandidates(body)))]);
  return bodies.map((body) => renderMarkdown(body, { logins }));
}

export async function previewMarkdown(viewer: Viewer, text: unknown): Promise<string> {
  requireSignedIn(viewer);
  const [html = ""] = await renderPosts([parseInput(commentSchema, text).text]);
  return html;
}
