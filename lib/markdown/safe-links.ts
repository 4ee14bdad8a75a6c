import type { MarkdownIt, StateCore, Token } from "markdown-it";

/** Anything else is more likely code, such as `<std::string>` or `table[i](x)`, than a link. */
const LINK_TARGET: RegExp = /^(?:https?:\/\/|mailto:|\/(?!\/)|#)/i;
const INSIDE_TRACKER: RegExp = /^[/#]/;
/** An image from anywhere else would tell its host who reads the issue. */
const ATTACHMENT: RegExp = /^\/attachments\/[\w-]+\/raw$/;

export function safeLinks(md: MarkdownIt): void {
  md.validateLink = (url: string): boolean => LINK_TARGET.test(url);
  // The inline rule of the same name stays. It needs a scheme, so it never takes a file name for a host.
  md.core.ruler.disable("linkify");
  md.core.ruler.push("safe_links", (state: StateCore): void => {
    for (const block of state.tokens) {
      if (block.children) block.children = secureLinks(state, block.children);
    }
  });
}

function secureLinks(state: StateCore, tokens: Token[]): Token[] {
  const secured: Token[] = [];
  let linkDepth: number = 0;
  for (const token of tokens) {
    if (token.tag === "a") linkDepth += token.nesting;
    if (token.type !== "image") secured.push(token);
    else secured.push(...secureImage(state, token, linkDepth > 0));
  }
  for (const token of secured) {
    if (token.type === "link_open" && !INSIDE_TRACKER.test(String(token.attrGet("href")))) {
      token.attrSet("rel", "nofollow noopener noreferrer");
    }
  }
  return secured;
}

function secureImage(state: StateCore, image: Token, isInsideLink: boolean): Token[] {
  const source: string = String(image.attrGet("src"));
  if (ATTACHMENT.test(source)) {
    image.attrSet("loading", "lazy");
    return [image];
  }
  const label: Token = new state.Token("text", "", 0);
  label.content = state.md.renderer.renderInlineAsText(image.children ?? [], state.md.options, state.env) || source;
  if (isInsideLink) return [label];
  const open: Token = new state.Token("link_open", "a", 1);
  open.attrSet("href", source);
  return [open, label, new state.Token("link_close", "a", -1)];
}
