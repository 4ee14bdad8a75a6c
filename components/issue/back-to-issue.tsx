import type { ReactNode } from "react";

export function BackToIssue({ number }: { number: number }): ReactNode {
  return (
    <a href={`/issues/${number}`} className="inline-flex items-center gap-1 text-muted leading-6 hover:text-accent">
      <i className="icon lucide--arrow-left" /> Issue #{number}
    </a>
  );
}
