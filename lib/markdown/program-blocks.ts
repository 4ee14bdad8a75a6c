import { createHash } from "node:crypto";
import type { MarkdownIt, Token } from "markdown-it";
import { blockFileName } from "@/lib/compilers/languages";
import type { RenderOptions } from "./render-markdown";

export interface ProgramBlock {
  /** From its contents, so that it holds through edits around the block. */
  id: string;
  name: string;
  text: string;
}

export function programIn({ type, info, content }: Token): ProgramBlock | null {
  const name = type === "fence" && blockFileName(info, content);
  if (!name) return null;
  return { id: createHash("sha256").update(`${name}\n${content}`).digest("hex").slice(0, 16), name, text: content };
}

export function runLinks(md: MarkdownIt): void {
  const renderFence = md.renderer.rules.fence;
  md.renderer.rules.fence = (tokens, index, options, env, renderer): string => {
    const html = renderFence?.(tokens, index, options, env, renderer) ?? "";
    const { runHref } = env as RenderOptions;
    const block = runHref && programIn(tokens[index] as Token);
    if (!block) return html;
    return `<div class="program"><a class="button" href="${runHref(block.id)}">Run</a>${html}</div>\n`;
  };
}
