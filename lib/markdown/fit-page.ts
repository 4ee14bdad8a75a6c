import type { MarkdownIt, StateCore, Token } from "markdown-it";

/** The page has an h1 for its title and an h2 for each section. */
const TOP_HEADING: number = 3;
const LOWEST_HEADING: number = 6;

/** Makes the output suit the page around it: its outline, and a content security policy without inline styles. */
export function fitPage(md: MarkdownIt): void {
  md.core.ruler.push("shift_headings", shiftHeadings);
  md.core.ruler.push("align_cells", alignCells);
}

/** Ranks the levels in use, so that a form's `###` fields leave no gap under the page's own headings. */
function shiftHeadings({ tokens }: StateCore): void {
  const headings: Token[] = tokens.filter((token: Token): boolean => token.type.startsWith("heading_"));
  const tags: string[] = [...new Set(headings.map((token: Token): string => token.tag))].sort();
  for (const token of headings) token.tag = `h${Math.min(TOP_HEADING + tags.indexOf(token.tag), LOWEST_HEADING)}`;
}

function alignCells({ tokens }: StateCore): void {
  for (const token of tokens) {
    const style: string | number | null = token.attrGet("style");
    if (style !== null) token.attrs = [["align", String(style).replace("text-align:", "")]];
  }
}
