import { existingLogins } from "@/lib/accounts/users";
import { mentionCandidates } from "@/lib/markdown/mentions";
import { renderMarkdown } from "@/lib/markdown/render-markdown";

/** Renders Markdown texts with one look-up of the people that they mention. */
export async function renderPosts(bodies: string[]): Promise<string[]> {
  const logins = await existingLogins([...new Set(bodies.flatMap((body) => mentionCandidates(body)))]);
  return bodies.map((body) => renderMarkdown(body, { logins }));
}
