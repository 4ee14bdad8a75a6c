import type { ReactNode } from "react";

export function Markdown({ html }: { html: string }): ReactNode {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: renderMarkdown escapes all that users write
  return <div className="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
