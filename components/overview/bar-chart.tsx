import type { ReactNode } from "react";
import type { Tally } from "@/lib/overview/tally";
import { searchUrl } from "@/lib/search/edit-query";
import { ChartCard } from "./chart-card";

interface Props {
  title: string;
  empty: string;
  bars: Tally[];
}

export function BarChart({ title, empty, bars }: Props): ReactNode {
  const most = Math.max(...bars.map(({ count }) => count));
  return (
    <ChartCard title={title} empty={bars.length === 0 && empty} aside={<p className="text-muted text-xs">Open bugs</p>}>
      <ol className="p-2">
        {bars.map(({ name, count, query }) => (
          <li key={query}>
            <a href={searchUrl(query)} title={name} className="block rounded-md px-2 py-1.5 hover:bg-hover">
              <span className="flex justify-between gap-3">
                <span className="wrap-anywhere line-clamp-2 sm:line-clamp-1">{name}</span>{" "}
                <span className="font-medium tabular-nums">{count.toLocaleString("en")}</span>
              </span>
              <span
                className="mt-1 block h-1 min-w-1 rounded-full bg-accent-fill"
                style={{ width: `${Math.round((count / most) * 100)}%` }}
              />
            </a>
          </li>
        ))}
      </ol>
    </ChartCard>
  );
}
