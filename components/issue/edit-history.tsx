import type { ReactNode } from "react";
import { listEditsAction } from "@/app/issues/actions";
import { FailureNotice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { useLoaded } from "@/components/ui/use-loaded";
import { Diff } from "./diff";

export function EditHistory({ number, commentId }: { number: number; commentId: number | null }): ReactNode {
  const edits = useLoaded(() => listEditsAction(number, commentId));
  if (!edits) return <p className="text-muted">Loading…</p>;
  if (!edits.ok) return <FailureNotice failure={edits} />;
  return (
    <ol className="flex flex-col gap-4">
      {edits.value.map(({ id, editor, createdAt, hunks }) => (
        <li key={id}>
          <p className="mb-1 text-muted">
            <span className="font-medium text-ink">{editor}</span> edited <Time date={createdAt} />
          </p>
          <Diff hunks={hunks} />
        </li>
      ))}
    </ol>
  );
}
