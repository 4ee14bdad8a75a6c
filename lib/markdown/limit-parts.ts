import type { Env, MarkdownIt, Token } from "markdown-it";
import { LIMITS } from "@/lib/limits";

class TooManyParts extends Error {}

/** Shows a text as typed if it has too many parts. A megabyte of one-letter list items would take 400 MB to parse. */
export function limitParts(md: MarkdownIt): void {
  let parts: number = 0;
  function count(): void {
    if (++parts > LIMITS.markdownParts) throw new TooManyParts();
  }

  md.block.State = class extends md.block.State {
    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      count();
      return super.push(type, tag, nesting);
    }
  };
  md.inline.State = class extends md.inline.State {
    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      count();
      return super.push(type, tag, nesting);
    }
    override pushPending(): Token {
      count();
      return super.pushPending();
    }
  };

  const parse: MarkdownIt["parse"] = md.parse.bind(md);
  md.parse = (text: string, env: Env): Token[] => {
    parts = 0;
    try {
      return parse(text, env);
    } catch (error) {
      if (!(error instanceof TooManyParts)) throw error;
      const { Token } = new md.core.State(text, md, env);
      return [Object.assign(new Token("code_block", "code", 0), { content: text })];
    }
  };
}
