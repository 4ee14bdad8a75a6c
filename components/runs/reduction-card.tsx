import type { ReactNode } from "react";
import { cancelReductionAction, startReductionAction } from "@/app/runs/actions";
import { ActionButton } from "@/components/ui/action-button";
import { Notice } from "@/components/ui/notice";
import type { ReductionRecord, RunRecord } from "@/lib/runs/get-runs";

export function isUnderWay(work: { state: RunRecord["state"] } | null): boolean {
  return work?.state === "queued" || work?.state === "running";
}

function Progress({ reduction, where }: { reduction: ReductionRecord; where: string }): ReactNode {
  const { state, lines, linesBefore, cancelled, isComplete, attachmentId, error } = reduction;
  if (error) return <Notice tone="danger">{error}</Notice>;
  if (state === "done")
    return (
      <Notice tone="success">
        {isComplete
          ? "Reduced"
          : cancelled
            ? "Cancelled, having reduced it"
            : "Stopped at the time limit, having reduced it"}{" "}
        from {linesBefore} lines to {lines} on {where}, with the same signature.{" "}
        {attachmentId && (
          <a href={`/attachments/${attachmentId}`} className="link">
            Open the reduced file
          </a>
        )}
      </Notice>
    );
  const isMeasured = lines !== null && linesBefore !== null;
  return (
    <div role="status">
      {cancelled ? "Stopping…" : state === "queued" ? "Waiting for a worker…" : `Reducing on ${where}…`}
      {isMeasured && ` ${lines} of ${linesBefore} lines are left.`}
      <progress
        aria-label="Lines removed"
        max={linesBefore ?? undefined}
        value={isMeasured ? Math.max(linesBefore - lines, 0) : undefined}
        className="mt-2 block w-full"
      />
    </div>
  );
}

export function ReductionCard({
  run: { id, results, reduction },
  canAct,
}: {
  run: RunRecord;
  canAct: boolean;
}): ReactNode {
  if (!reduction && !(canAct && results.some(({ outcome }) => outcome === "fails"))) return null;
  const held = results.find((result) => result.id === reduction?.resultId);
  return (
    <section aria-label="Reduction" className="card flex flex-wrap items-start gap-4 p-4">
      <div className="min-w-0 flex-1 basis-64 self-center">
        {reduction ? (
          <Progress reduction={reduction} where={`${held?.toolchain.name} for ${held?.target}`} />
        ) : (
          <p className="text-muted">
            llvm-reduce shrinks the file on the oldest version that fails, and the result is attached as a lit test.
          </p>
        )}
      </div>
      {canAct &&
        (isUnderWay(reduction) ? (
          <ActionButton className="button" action={() => cancelReductionAction(id)}>
            Cancel
          </ActionButton>
        ) : (
          <ActionButton className="button" action={() => startReductionAction(id)}>
            {reduction ? "Reduce again" : "Reduce"}
          </ActionButton>
        ))}
    </section>
  );
}
