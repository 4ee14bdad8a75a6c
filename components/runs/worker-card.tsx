import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { programsOf } from "@/lib/compilers/programs";
import type { WorkerRecord } from "@/lib/runs/workers";

export function WorkerCard({ worker: { machine, toolchains, problems } }: { worker: WorkerRecord }): ReactNode {
  return (
    <div className="card">
      <h3 className="card-head wrap-anywhere font-semibold">{machine}</h3>
      <ul className="divide-y">
        {toolchains.map((toolchain) => (
          <li key={toolchain.id} className="flex flex-wrap items-center gap-x-3 px-4 py-2">
            <span className="min-w-32 font-medium">{toolchain.name}</span>
            <span className="flex-1 whitespace-nowrap">{programsOf(toolchain).join(", ")}</span>
            <span className="wrap-anywhere font-mono text-muted text-xs">{toolchain.folder}</span>
          </li>
        ))}
        {problems.map((problem) => (
          <li key={problem} className="p-3">
            <Notice tone="warning">{problem}</Notice>
          </li>
        ))}
        {toolchains.length + problems.length === 0 && <li className="p-4 text-muted">It found no compiler.</li>}
      </ul>
    </div>
  );
}
