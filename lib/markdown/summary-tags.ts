import type { MarkdownIt, StateCore, Token } from "markdown-it";

/** These tokens are not counted among a text's parts, so there must be few. */
const MAX_TAGS: number = 20;

const TAG: RegExp = /(<\/?(?:b|strong|i|em|code|tt|h[1-6])>)/i;
const SHOWN_AS: Readonly<Record<string, string>> = { i: "em", em: "em", code: "code", tt: "code" };

/** Honours the pairs of tags that people style a `<summary>` with. Any other, such as `Vec<b>`, stays text. */
export function summaryTags(md: MarkdownIt): void {
  // At this point an escaped "<" is still a token of its own, and so starts no tag.
  md.core.ruler.after("inline", "summary_tags", (state: StateCore): void => {
    for (const [index, block] of state.tokens.entries()) {
      if (!block.children || state.tokens[index - 1]?.type !== "summary_open") continue;
      if (block.content.split("<").length - 1 > MAX_TAGS) continue;
      block.children = block.children.flatMap((token) => splitAtTags(state, token));
      pairTags(block.children);
    }
  });
}

function splitAtTags(state: StateCore, token: Token): Token[] {
  if (token.type !== "text") return [token];
  return token.content
    .split(TAG)
    .map((content, index) =>
      Object.assign(new state.Token("text", "", 0), { content, info: index % 2 === 1 ? content.toLowerCase() : "" }),
    );
}

/** A pair must lie within the Markdown around it, or the page's tags would cross. */
function pairTags(tokens: Token[]): void {
  const open: Token[] = [];
  for (const token of tokens) {
    const [, slash, name] = /^<(\/?)(\w+)>$/.exec(token.info) ?? [];
    const last: Token | undefined = open.at(-1);
    if (token.nesting === 1 || (name && !slash)) open.push(token);
    else if (token.nesting === -1) open.length = open.findLastIndex(({ nesting }) => nesting === 1);
    else if (name && last?.info === `<${name}>`) {
      open.pop();
      const tag: string = SHOWN_AS[name] ?? "strong";
      Object.assign(last, { type: "style_open", tag, nesting: 1, content: "" });
      Object.assign(token, { type: "style_close", tag, nesting: -1, content: "" });
    }
  }
}
