import { clsx } from "clsx";
import type { ReactNode } from "react";
import { CopyableText } from "@/components/ui/copy-button";
import type { RunOutput, RunResultRecord } from "@/lib/runs/get-runs";
import { resultName, VERDICT_LOOKS } from "./verdicts";

export function OutputCard({ result }: { result: RunResultRecord & RunOutput }): ReactNode {
  const { toolchain, target, verdict, reason, milliseconds, commandLine, output } = result;
  return (
    <section aria-label="Output" className="card">
      <div className="card-head">
        <h2 className="font-semibold">
          {toolchain.name} for {target}
        </h2>
        <span className={clsx("badge border-transparent", VERDICT_LOOKS[verdict].colours)}>{resultName(result)}</span>
        <span className="ml-auto text-muted text-xs">{(milliseconds / 1000).toFixed(2)} s</span>
      </div>
      <div className="grid grid-cols-1 gap-3 p-4">
        {reason && <p>{reason}</p>}
        <CopyableText text={commandLine} name="Copy the command as it ran" />
        {output.trim() === "" ? (
          <p className="text-muted">The compiler printed nothing.</p>
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          <pre tabIndex={0} className="machine-text max-h-[36rem]">
            {output}
          </pre>
        )}
      </div>
    </section>
  );
}
