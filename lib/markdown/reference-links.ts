import type { MarkdownIt, StateInline } from "markdown-it";
import { issueNumberAt, loginAt } from "./references";

type Reference = { text: string; attributes: [string, string][] };

/** Links `#12`, and `@name` for the logins in the environment's `logins`. */
export function referenceLinks(md: MarkdownIt): void {
  md.inline.ruler.push("reference_link", readReference);
}

function readReference(state: StateInline, silent: boolean): boolean {
  // In a silent run the parser is measuring a link's label, where a reference is plain text.
  if (silent || state.linkLevel > 0) return false;
  const reference: Reference | undefined = issueReference(state) ?? mention(state);
  if (!reference) return false;
  state.push("link_open", "a", 1).attrs = reference.attributes;
  state.push("text", "", 0).content = reference.text;
  state.push("link_close", "a", -1);
  state.pos += reference.text.length;
  return true;
}

function issueReference({ src, pos, env }: StateInline): Reference | undefined {
  const number: string | undefined = issueNumberAt(src, pos);
  if (number === undefined) return undefined;
  const href: string = typeof env.issueHref === "function" ? env.issueHref(number) : `/issues/${number}`;
  return { text: `#${number}`, attributes: [["href", href]] };
}

function mention({ src, pos, env }: StateInline): Reference | undefined {
  if (!(env.logins instanceof Set)) return undefined;
  const login: string | undefined = loginAt(src, pos);
  if (login === undefined || !env.logins.has(login.toLowerCase())) return undefined;
  return {
    text: `@${login}`,
    attributes: [
      ["href", `/issues?q=author%3A${login.toLowerCase()}`],
      ["class", "mention"],
    ],
  };
}
