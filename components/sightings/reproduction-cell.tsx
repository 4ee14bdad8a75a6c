import { clsx } from "clsx";
import type { ReactNode } from "react";
import { dismissSightingAction } from "@/app/issues/[number]/actions";
import { ActionButton } from "@/components/ui/action-button";
import { isMaintainer, type Viewer } from "@/lib/accounts/actor";
import type { Cell } from "@/lib/sightings/reproduction-table";
import { describeSetUp, sourceLink } from "./describe-sighting";

const VERDICTS = {
  fails: "bg-danger-soft text-danger",
  works: "bg-success-soft text-success",
  both: "bg-warning-soft text-warning",
};

/** It links to the latest source; the list under the table has them all. */
export function ReproductionCell({ cell, number }: { cell: Cell | null; number: number }): ReactNode {
  const sources =
    cell?.sightings.filter(({ dismissed }) => !dismissed).map((sighting) => sourceLink(sighting, number)) ?? [];
  const latest = sources.at(-1);
  if (!cell?.verdict || !latest) return <td className="text-muted">untested</td>;
  return (
    <td>
      <a
        href={latest.href}
        title={[...new Set(sources.map(({ name }) => name))].join("\n")}
        className={clsx("verdict", VERDICTS[cell.verdict])}
      >
        {cell.levels ?? cell.verdict}
      </a>
    </td>
  );
}

export function SightingList({ cells, number, viewer }: { cells: Cell[]; number: number; viewer: Viewer }): ReactNode {
  const sightings = cells.flatMap((cell) => cell.sightings).sort((a, b) => a.id - b.id);
  return (
    <ul className="text-xs">
      {sightings.map((sighting) => {
        const { id, outcome, dismissed, ofOtherFailure, author } = sighting;
        const { href, name } = sourceLink(sighting, number);
        return (
          <li key={id} className="flex min-h-7 items-center gap-2 max-sm:py-1">
            <span className={clsx("wrap-anywhere min-w-0 flex-1", dismissed && "text-muted line-through")}>
              {outcome === "fails" ? "Fails" : "Works"} on {describeSetUp(sighting)} ·{" "}
              <a href={href} className="link">
                {name}
              </a>
            </span>
            {dismissed && ofOtherFailure && <span className="badge">Another failure</span>}
            {(isMaintainer(viewer) || viewer?.login === author) && (
              <ActionButton action={() => dismissSightingAction(number, id, !dismissed)}>
                {dismissed ? "Restore" : "Dismiss"}
              </ActionButton>
            )}
          </li>
        );
      })}
    </ul>
  );
}
