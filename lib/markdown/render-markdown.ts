import createMarkdownIt, { type MarkdownIt } from "markdown-it";
import { detailsBlocks } from "./details-blocks";
import { dumpBlocks } from "./dump-blocks";
import { fitPage } from "./fit-page";
import { githubLinks } from "./github-links";
import { limitLazyQuotes } from "./limit-lazy-quotes";
import { limitNesting } from "./limit-nesting";
import { limitParts } from "./limit-parts";
import { literalCode } from "./literal-code";
import { type ProgramBlock, programIn, runLinks } from "./program-blocks";
import { referenceLinks } from "./reference-links";
import { safeLinks } from "./safe-links";
import { summaryTags } from "./summary-tags";
import { taskLists } from "./task-lists";
import { templateHtml } from "./template-html";
import { visibleText } from "./visible-text";

export type RenderOptions = {
  /** The lower-cased logins that exist, among the text's `mentionCandidates`. */
  logins?: ReadonlySet<string>;
  /** Where `#12` leads, if not to that number in this tracker. */
  issueHref?: (number: string) => string;
  /** Where `owner/repo#12` leads, if not to github.com. */
  githubOrigin?: string;
  /** Where the Run link of a block that holds a program leads. Without it there is none. */
  runHref?: (blockId: string) => string;
};

const markdown: MarkdownIt = createMarkdownIt({ html: false, breaks: true, linkify: true })
  .use(dumpBlocks)
  .use(runLinks)
  .use(detailsBlocks)
  .use(summaryTags)
  .use(templateHtml)
  .use(limitLazyQuotes)
  .use(limitNesting)
  .use(limitParts)
  .use(literalCode)
  .use(referenceLinks)
  .use(githubLinks)
  .use(safeLinks)
  .use(taskLists)
  .use(fitPage);

/** HTML that is safe to put in a page, whoever wrote the text. */
export function renderMarkdown(text: string, options: RenderOptions = {}): string {
  return markdown.render(visibleText(text), { ...options });
}

/** The fenced blocks that a compiler can take. */
export function programBlocks(text: string): ProgramBlock[] {
  return markdown.parse(visibleText(text), {}).flatMap((token) => programIn(token) ?? []);
}
