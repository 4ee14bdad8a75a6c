import { clsx } from "clsx";
import type { ReactNode } from "react";
import { PrivateBadge } from "@/components/attachments/attachment-list";
import { Notice } from "@/components/ui/notice";
import type { RunSummary } from "@/lib/runs/run-summaries";
import { VERDICT_LOOKS } from "./verdicts";

const LOOKS = Object.entries({
  ...VERDICT_LOOKS,
  waiting: { ...VERDICT_LOOKS.inconclusive, name: "to come" },
  error: { ...VERDICT_LOOKS["different-failure"], name: "could not run" },
});

export function RunList({ runs, isOpen }: { runs: RunSummary[]; isOpen: boolean }): ReactNode {
  if (runs.length === 0) return null;
  const answers = runs.map(({ worksNow }) => worksNow);
  return (
    <section aria-labelledby="runs" className="card">
      <h2 id="runs" className="card-head font-semibold">
        Runs
      </h2>
      {isOpen && answers.includes(true) && !answers.includes(false) && (
        <div className="px-4 pt-3 pb-1">
          <Notice tone="success">
            The newest toolchain compiles all that failed here, so this may be ready to close.
          </Notice>
        </div>
      )}
      <ul className="divide-y">
        {runs.map(({ id, path, tool, targets, counts, private: isPrivate }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2 text-xs">
            <a href={`/runs/${id}`} className="link wrap-anywhere font-mono leading-6">
              {path}
            </a>
            {isPrivate && <PrivateBadge />}
            <span className="min-w-32 flex-1 text-muted">
              {tool} for {targets.join(", ")}
            </span>
            {LOOKS.filter(([key]) => key in counts).map(([key, { name, colours }]) => (
              <span key={key} className={clsx("badge border-transparent", colours)}>
                {name}: {counts[key as keyof typeof counts]}
              </span>
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
