import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { RunRecord, RunResultRecord, Unfinished } from "@/lib/runs/get-runs";
import { compareToolchains } from "@/lib/runs/toolchain-order";
import { resultName, VERDICT_LOOKS } from "./verdicts";

const WAITING = { queued: "queued", running: "running…", error: "could not run" };

function ResultCell({ result, shownId }: { result?: RunResultRecord | Unfinished; shownId?: number }): ReactNode {
  if (!result || "state" in result)
    return <td className="text-muted">{result ? WAITING[result.state] : "untested"}</td>;
  const isShown = result.id === shownId;
  return (
    <td>
      <a
        href={`?result=${result.id}`}
        title={result.reason ?? result.summary ?? undefined}
        aria-current={isShown || undefined}
        className={clsx("verdict", VERDICT_LOOKS[result.verdict].colours, isShown && "ring-1 ring-current")}
      >
        {resultName(result)}
      </a>
    </td>
  );
}

export function ResultTable({ run, shownId }: { run: RunRecord; shownId?: number }): ReactNode {
  const cells = [...run.results, ...run.unfinished];
  const toolchains = [...new Map(cells.map(({ toolchain }) => [toolchain.id, toolchain])).values()].sort(
    compareToolchains,
  );
  return (
    <div className="overflow-x-auto">
      <table aria-label="Results" className="reproduction">
        <thead>
          <tr>
            <td />
            {run.targets.map((target) => (
              <th key={target} scope="col" className="font-mono">
                {target}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {toolchains.map(({ id, name }) => (
            <tr key={id}>
              <th scope="row">{name}</th>
              {run.targets.map((target) => (
                <ResultCell
                  key={target}
                  result={cells.find((cell) => cell.toolchain.id === id && cell.target === target)}
                  shownId={shownId}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
