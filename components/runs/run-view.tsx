"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { deleteRunAction } from "@/app/runs/actions";
import { PrivateBadge } from "@/components/attachments/attachment-list";
import { BackToIssue } from "@/components/issue/back-to-issue";
import { CopyableText } from "@/components/ui/copy-button";
import { CancelButton, DialogButton } from "@/components/ui/dialog";
import { ActionForm } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { RunOutput, RunRecord, RunResultRecord } from "@/lib/runs/get-runs";
import { DroppedArguments } from "./dropped-arguments";
import { OutputCard } from "./output-card";
import { isUnderWay, ReductionCard } from "./reduction-card";
import { ResultTable } from "./result-table";
import { runAddress } from "./run-address";

const POLL_MS = 700;

/** Refreshes the page when the run has changed. It asks REST, since a refresh that fails leaves the page. */
function useLiveRun(run: RunRecord): void {
  const router = useRouter();
  useEffect(() => {
    if (!isUnderWay(run) && !isUnderWay(run.reduction)) return;
    const progress = ({ unfinished, reduction }: RunRecord): string => JSON.stringify([unfinished, reduction]);
    const timer = setInterval(async () => {
      const response = await fetch(`/api/v1/runs/${run.id}`).catch(() => null);
      if (response?.status === 404 || (response?.ok && progress(await response.json()) !== progress(run)))
        router.refresh();
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [run, router]);
}

function statusOf({ state, results, unfinished }: RunRecord): string {
  if (state === "queued") return "Waiting for a worker…";
  return state === "running" ? `Running: ${results.length} of ${results.length + unfinished.length} done…` : "Finished";
}

function Controls({ run }: { run: RunRecord }): ReactNode {
  return (
    <div className="flex gap-2">
      <DialogButton label="Delete" className="button button-danger" title="Delete this run?">
        {() => (
          <ActionForm
            action={() => deleteRunAction(run.id)}
            onDone={() => location.assign(`/issues/${run.issueNumber}`)}
            submit="Delete run"
            buttons={<CancelButton />}
          >
            <p className="text-muted">Its results leave the issue’s table. A reduced file stays.</p>
          </ActionForm>
        )}
      </DialogButton>
      <a href={`${runAddress(run.issueNumber, run)}&like=${run.id}`} className="button">
        Edit and run again
      </a>
    </div>
  );
}

interface Props {
  run: RunRecord;
  summary: string[];
  output: (RunResultRecord & RunOutput) | null;
  canAct: boolean;
}

export function RunView({ run, summary, output, canAct }: Props): ReactNode {
  useLiveRun(run);
  const errors = new Set(run.unfinished.flatMap(({ error }) => error ?? []));
  if (run.results.length + run.unfinished.length === 0) errors.add("Its toolchains were removed before it could run.");
  return (
    <div className="mx-auto flex max-w-5xl flex-col gap-4">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0">
          <BackToIssue number={run.issueNumber} />
          <div className="flex flex-wrap items-center gap-x-3">
            <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">Run of {run.path}</h1>
            {run.private && <PrivateBadge />}
            <span className="text-muted">
              started by {run.starter} <Time date={run.createdAt} />
            </span>
          </div>
        </div>
        {canAct && <Controls run={run} />}
      </div>
      <CopyableText text={run.commandLine} name="Copy the command" />
      <DroppedArguments dropped={run.dropped} />
      {[...errors].map((error) => (
        <Notice key={error} tone="danger">
          {error}
        </Notice>
      ))}
      <section aria-labelledby="results" className="card">
        <div className="card-head">
          <h2 id="results" className="flex-1 font-semibold">
            Results
          </h2>
          <span role="status" className="text-muted text-xs">
            {statusOf(run)}
          </span>
        </div>
        <div className="flex flex-col gap-3 p-4">
          <ResultTable run={run} shownId={output?.id} />
          {summary.length > 0 && (
            <ul className="font-medium">
              {summary.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          )}
          {run.results.length > 0 && (
            <p className="text-muted text-xs">Choose a result for its reason and full output.</p>
          )}
        </div>
      </section>
      <ReductionCard run={run} canAct={canAct} />
      {output && <OutputCard result={output} />}
    </div>
  );
}
