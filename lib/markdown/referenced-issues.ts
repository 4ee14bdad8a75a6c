import { LIMITS } from "@/lib/limits";
import { issueCandidates } from "./references";
import { renderMarkdown } from "./render-markdown";

/** Users' own quotes and angle brackets are escaped, so only the renderer writes this. */
const ISSUE_LINK = /<a href="([^"]*)\/issues\/([1-9]\d{0,8})(?:[#?][^"]*)?"/g;

/** The issues of the tracker at `origin` that the text links to, as `#12` or by address. */
export function referencedIssues(text: string, origin: string): number[] {
  // Most texts have none, and every dump has a "#": this spares them the rendering.
  const mayRefer =
    text.includes(`${origin}/issues/`) || text.includes("](/issues/") || issueCandidates(text).length > 0;
  if (!mayRefer) return [];
  const links = [...renderMarkdown(text).matchAll(ISSUE_LINK)].filter(([, base]) => base === "" || base === origin);
  return [...new Set(links.map(([, , number]) => Number(number)))].slice(0, LIMITS.referencesPerPost);
}
