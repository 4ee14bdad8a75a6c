import { clsx } from "clsx";
import type { CSSProperties, ReactNode } from "react";
import type { Month } from "@/lib/overview/count-months";
import type { Tally } from "@/lib/overview/tally";
import { searchUrl } from "@/lib/search/edit-query";
import { ChartCard } from "./chart-card";

const OPENED = "bg-success";
// Hollow, so that the two differ by more than colour.
const CLOSED = "border border-done bg-done-soft";

function Bar({ tally, most, look }: { tally: Tally; most: number; look: string }): ReactNode {
  const count = tally.count.toLocaleString("en");
  return (
    <a
      href={searchUrl(tally.query)}
      aria-label={`${count} ${tally.name}`}
      className="flex min-h-6 flex-1 items-center gap-1 rounded text-muted hover:bg-hover hover:text-ink lg:flex-col-reverse"
    >
      {tally.count > 0 && (
        <span
          className={clsx("h-3 w-(--size) min-w-0.5 rounded-xs lg:h-(--size) lg:min-h-0.5 lg:w-5", look)}
          style={{ "--size": `${Math.round((tally.count / most) * 80)}%` } as CSSProperties}
        />
      )}
      {count}
    </a>
  );
}

/** Columns on a wide screen, and rows on a narrow one, which skips the months before the first issue. */
export function MonthChart({ months }: { months: Month[] }): ReactNode {
  const most = Math.max(...months.flatMap(({ opened, closed }) => [opened.count, closed.count]));
  const first = months.findIndex(({ opened, closed }) => opened.count + closed.count > 0);
  return (
    <ChartCard
      title="Opened and closed"
      empty={most === 0 && "No issue was opened or closed in the last twelve months."}
      aside={
        <p className="flex items-center gap-1.5 text-muted text-xs">
          <span className={clsx("size-2.5 rounded-xs", OPENED)} /> Opened
          <span className={clsx("ml-2 size-2.5 rounded-xs", CLOSED)} /> Closed
        </p>
      }
    >
      <ol className="grid gap-2 p-4 text-xs tabular-nums lg:auto-cols-fr lg:grid-flow-col">
        {months.map(({ name, opened, closed }, index) => (
          <li
            key={name}
            className={clsx(
              "flex items-center gap-1.5 lg:flex-col-reverse lg:items-stretch",
              index < first && "max-lg:hidden",
            )}
          >
            <span className="text-muted max-lg:w-16 lg:text-center">{name}</span>
            <div className="flex max-lg:flex-1 max-lg:flex-col max-lg:border-l lg:h-40 lg:border-b">
              <Bar tally={opened} most={most} look={OPENED} />
              <Bar tally={closed} most={most} look={CLOSED} />
            </div>
          </li>
        ))}
      </ol>
    </ChartCard>
  );
}
