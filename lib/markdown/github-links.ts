import type { MarkdownIt, StateCore, Token } from "markdown-it";
import type { RenderOptions } from "./render-markdown";

/** llvm/llvm-project#123 and llvm/llvm-project@4080cbd, but not the end of a path. */
const REFERENCE =
  /(?<![\w./\\-])([a-z\d][a-z\d-]{0,38}\/[\w.-]{1,100})(?:#([1-9]\d{0,8})|@([\da-f]{7,40}))(?![\w/]|\.\w)/gi;

function linkify(state: StateCore, text: string): Token[] {
  const token = (type: string, nesting: 1 | 0 | -1, fields: Partial<Token>): Token =>
    Object.assign(new state.Token(type, nesting === 0 ? "" : "a", nesting), fields);
  const { githubOrigin = "https://github.com" } = state.env as RenderOptions;
  const tokens: Token[] = [];
  let done = 0;
  for (const { 0: whole, 1: repository, 2: number, 3: commit, index } of text.matchAll(REFERENCE)) {
    const href = `${githubOrigin}/${repository}/${number ? `issues/${number}` : `commit/${commit}`}`;
    tokens.push(
      token("text", 0, { content: text.slice(done, index) }),
      token("link_open", 1, { attrs: [["href", href]] }),
      token("text", 0, { content: whole }),
      token("link_close", -1, {}),
    );
    done = index + whole.length;
  }
  return [...tokens, token("text", 0, { content: text.slice(done) })];
}

/** Links issues and commits of GitHub repositories, written as they are there. */
export function githubLinks(md: MarkdownIt): void {
  md.core.ruler.push("github_links", (state) => {
    for (const block of state.tokens) {
      if (!block.children || !/\/[\w.-]+[#@]/.test(block.content.slice(0, 10_000))) continue;
      let linkDepth = 0;
      block.children = block.children.flatMap((token) => {
        if (token.tag === "a") linkDepth += token.nesting;
        return token.type === "text" && linkDepth === 0 ? linkify(state, token.content) : token;
      });
    }
  });
}
