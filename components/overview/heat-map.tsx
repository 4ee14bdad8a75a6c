import { clsx } from "clsx";
import type { ReactNode } from "react";
import { rocmKey } from "@/lib/catalog/rocm-versions";
import { describeTarget } from "@/lib/catalog/targets";
import type { TargetTally } from "@/lib/overview/count-failures";
import type { Tally } from "@/lib/overview/tally";
import { searchUrl } from "@/lib/search/edit-query";
import { ChartCard } from "./chart-card";

const TARGETS_SHOWN = 12;
const RELEASES_SHOWN = 12;
const SHADES = ["bg-accent-fill/12", "bg-accent-fill/30", "bg-accent-fill/55", "bg-accent-fill text-white"];

/** The releases with the most open issues, the highest number first, so that a phone shows the newest. */
function busiestReleases(targets: TargetTally[]): string[] {
  const totals = new Map<string, number>();
  for (const { name, count } of targets.flatMap(({ releases }) => releases))
    totals.set(name, (totals.get(name) ?? 0) + count);
  return [...totals]
    .sort(([, a], [, b]) => b - a)
    .slice(0, RELEASES_SHOWN)
    .map(([name]) => name)
    .sort((a, b) => (rocmKey(b) ?? 0) - (rocmKey(a) ?? 0));
}

function Count({ tally, place, shade }: { tally: Tally; place: string; shade?: string }): ReactNode {
  const count = tally.count.toLocaleString("en");
  return (
    <a
      href={searchUrl(tally.query)}
      aria-label={`${count} open on ${place}`}
      className={clsx("block min-w-10 rounded px-2 font-medium leading-7 hover:underline", shade)}
    >
      {count}
    </a>
  );
}

export function HeatMap({ targets }: { targets: TargetTally[] }): ReactNode {
  const rows = targets.slice(0, TARGETS_SHOWN);
  const columns = busiestReleases(rows);
  const most = Math.max(...rows.flatMap(({ releases }) => releases.map(({ count }) => count)));
  // By the root, so that one crowded cell does not leave all others pale.
  const shadeOf = ({ count }: Tally): string | undefined =>
    SHADES[Math.ceil(Math.sqrt(count / most) * SHADES.length) - 1];
  return (
    <ChartCard
      title="Open bugs by target and ROCm release"
      empty={rows.length === 0 && "No open issue names a GPU. A pasted log or a comment that does will show here."}
      aside={
        <a href="/targets" className="text-accent text-xs leading-6 hover:underline">
          All targets
        </a>
      }
    >
      <div className="m-3 overflow-x-auto">
        <table className="w-full border-separate border-spacing-0.5 whitespace-nowrap text-center text-xs tabular-nums">
          <thead className="text-muted leading-6">
            <tr>
              <th scope="col" className="sticky left-0 w-px bg-raised px-1 text-left font-medium">
                Target
              </th>
              <th scope="col" className="w-20 font-medium">
                Any
              </th>
              {columns.map((release) => (
                <th key={release} scope="col" className="font-medium">
                  <a href={`/releases/${release}`} aria-label={`ROCm ${release}`} className="block hover:text-accent">
                    {release}
                  </a>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((target) => (
              <tr key={target.name}>
                <th scope="row" className="sticky left-0 bg-raised pr-3 pl-1 text-left font-normal">
                  <a href={`/targets/${target.name}`} className="font-medium font-mono text-accent hover:underline">
                    {target.name}
                  </a>
                  <span className="ml-2 text-muted max-sm:hidden">{describeTarget(target.name).family}</span>
                </th>
                <td>
                  <Count tally={target} place={target.name} />
                </td>
                {columns.map((release) => {
                  const cell = target.releases.find(({ name }) => name === release);
                  return (
                    <td key={release} className={cell ? undefined : "rounded bg-subtle text-muted"}>
                      {cell ? (
                        <Count tally={cell} place={`${target.name}, ROCm ${release}`} shade={shadeOf(cell)} />
                      ) : (
                        0
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="border-t px-4 py-2 text-muted text-xs">
        The targets and releases with the most open bugs. A bug counts wherever it was seen to fail; “Any” includes
        those with no ROCm version.
      </p>
    </ChartCard>
  );
}
