import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { replaceSpan, searchUrl } from "@/lib/search/edit-query";
import type { QueryMistake } from "@/lib/search/query-mistake";

interface Props {
  query: string;
  mistake: QueryMistake;
  page?: string;
}

export function MistakeNotice({ query, mistake: { message, span, replacement }, page }: Props): ReactNode {
  const corrected = replacement === null ? null : replaceSpan(query, span, replacement).trim();
  return (
    <Notice tone="danger">
      <p>{message}</p>
      <p className="mt-1 font-mono text-[13px]">
        {query.slice(0, span.start)}
        <mark className="bg-transparent font-semibold text-danger underline decoration-wavy underline-offset-4">
          {query.slice(span.start, span.end)}
        </mark>
        {query.slice(span.end)}
      </p>
      {corrected && (
        <p className="mt-2">
          <a href={searchUrl(corrected, page)} className="link">
            Search for {corrected}
          </a>
        </p>
      )}
    </Notice>
  );
}
