import type { ReactNode } from "react";
import { Fold } from "@/components/ui/fold";
import type { Viewer } from "@/lib/accounts/actor";
import type { Facts } from "@/lib/analysis/types";
import type { ReproductionTable, VersionRow } from "@/lib/sightings/reproduction-table";
import { ReproductionCell, SightingList } from "./reproduction-cell";
import { SightingButton } from "./sighting-form";

const TARGETS_SUMMED_UP = 3;

function VersionName({ row: { axis, version } }: { row: VersionRow }): ReactNode {
  if (axis === "unknown") return "Version not given";
  if (axis === "LLVM") return `LLVM ${version}`;
  return (
    <a href={`/releases/${encodeURIComponent(version)}`} className="hover:text-accent">
      {`ROCm ${version}`}
    </a>
  );
}

function Table({ table: { targets, rows }, number }: { table: ReproductionTable; number: number }): ReactNode {
  return (
    <div className="overflow-x-auto">
      <table className="reproduction">
        <thead>
          <tr>
            <td />
            {targets.map((target) => (
              <th key={target} scope="col" className={target ? "font-mono" : undefined}>
                {target ?? "GPU not given"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={`${row.axis} ${row.version}`}>
              <th scope="row">
                <VersionName row={row} />
              </th>
              {targets.map((target, column) => (
                <ReproductionCell key={target} cell={row.cells[column] ?? null} number={number} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface Props {
  number: number;
  table: ReproductionTable;
  facts: Facts;
  viewer: Viewer;
}

export function ReproductionCard({ number, table, facts, viewer }: Props): ReactNode {
  const cells = table.rows.flatMap((row) => row.cells).filter((cell) => cell !== null);
  const count = cells.reduce((sum, { sightings }) => sum + sightings.length, 0);
  return (
    <section aria-labelledby="reproduces" className="card">
      <div className="card-head pr-2">
        <h2 id="reproduces" className="flex-1 whitespace-nowrap font-semibold leading-8">
          Where it reproduces
        </h2>
        {viewer && (
          <div className="flex gap-1.5">
            <SightingButton number={number} userId={viewer.id} outcome="fails" facts={facts} />
            <SightingButton number={number} userId={viewer.id} outcome="works" facts={facts} />
          </div>
        )}
      </div>
      {count === 0 ? (
        <p className="p-4 text-muted">
          Nobody has named a GPU or a version yet. Comments such as “same on gfx942 with ROCm 6.4” fill this in.
        </p>
      ) : (
        <>
          <div className="flex flex-col gap-3 p-4">
            {table.summary.length > 0 && (
              <ul className="font-medium">
                {table.summary.slice(0, TARGETS_SUMMED_UP).map((line) => (
                  <li key={line}>{line}</li>
                ))}
                {table.summary.length > TARGETS_SUMMED_UP && <li>…</li>}
              </ul>
            )}
            <Table table={table} number={number} />
          </div>
          <Fold title={count === 1 ? "1 sighting" : `${count} sightings`}>
            <SightingList cells={cells} number={number} viewer={viewer} />
          </Fold>
        </>
      )}
    </section>
  );
}
