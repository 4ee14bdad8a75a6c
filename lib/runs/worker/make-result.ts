import { analyze } from "@/lib/analysis/analyze";
import { signCrashes } from "@/lib/analysis/signature/sign-crashes";
import { refreshFactsOf } from "@/lib/attachments/read-attachment";
import { compile } from "@/lib/compilers/compile";
import type { Toolchain } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { storable } from "@/lib/text/storable";
import { finishJob, type Job } from "./leases";
import { prepareCompilation } from "./prepare-compilation";

export async function makeResult(
  job: Job,
  resultId: number,
  toolchains: Toolchain[],
  signal: AbortSignal,
): Promise<void> {
  const { run, toolchain, compilation, hidden } = await prepareCompilation(resultId, toolchains);
  const { outcome, commandLine, output, summary, caveat, milliseconds } = await compile(toolchain, compilation, {
    hidden,
    signal,
  });
  signal.throwIfAborted();
  const { crashes } = analyze(outcome === "fails" && !caveat ? output : "");
  const data = {
    outcome,
    commandLine: storable(commandLine),
    output: storable(output),
    summary: summary && storable(summary),
    caveat: caveat && storable(caveat),
    milliseconds,
    crashes: toJson(signCrashes(crashes, { targets: [compilation.target], command: commandLine })),
  };
  await db().$transaction(async (tx) => {
    if (!(await unsafeLockIssue(tx, run.issueNumber)) || !(await finishJob(tx, job))) return;
    await tx.runResult.updateMany({ where: { id: resultId }, data });
    await refreshFactsOf(tx, run, null);
  });
}
