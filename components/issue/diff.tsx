import type { ReactNode } from "react";

const LINE_STYLES: Record<string, string> = { "+": "bg-success-soft", "-": "bg-danger-soft" };

export function Diff({ hunks }: { hunks: string[][] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div tabIndex={0} className="machine-text max-h-80 divide-y p-0">
      {[...hunks.entries()].map(([place, lines]) => (
        <div key={place} className="py-1">
          {[...lines.entries()].map(([row, line]) => (
            <div
              key={row}
              className={`wrap-anywhere whitespace-pre-wrap pr-3 pl-6 -indent-3 ${LINE_STYLES[line[0] ?? ""] ?? "text-muted"}`}
            >
              {line[0]} {line.slice(1)}
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
