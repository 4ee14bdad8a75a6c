import type { ReactNode } from "react";
import type { Evidence } from "@/lib/analysis/types";
import type { Source } from "@/lib/facts/combine-facts";

export function placeName(source: Source, evidence: Evidence | null): string {
  if (source.type === "comment") return evidence ? `comment, line ${evidence.line}` : "comment";
  if (source.type === "file") {
    return `${source.path}${source.private ? " (private)" : ""}${evidence ? `, line ${evidence.line}` : ""}`;
  }
  if (!evidence) return "report";
  return evidence.line === 1 ? "title" : `line ${evidence.line - 1}`;
}

export function placeUrl(source: Source, evidence: Evidence | null): string {
  if (source.type === "file") return `/attachments/${source.id}${evidence ? `#L${evidence.line}` : ""}`;
  return source.type === "comment" ? `#comment-${source.id}` : "#report";
}

/** The line that a fact was read from, with the words that gave it marked. */
export function Excerpt({ evidence: { excerpt }, value }: { evidence: Evidence; value: string }): ReactNode {
  const start = value ? excerpt.toLowerCase().indexOf(value.toLowerCase()) : -1;
  if (start < 0) return excerpt;
  return (
    <>
      {excerpt.slice(0, start)}
      <mark>{excerpt.slice(start, start + value.length)}</mark>
      {excerpt.slice(start + value.length)}
    </>
  );
}
