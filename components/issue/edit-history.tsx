import { type ReactNode, useState } from "react";
import { deleteRevisionAction } from "@/app/issues/[number]/actions";
import { listEditsAction } from "@/app/issues/actions";
import { ConfirmButton } from "@/components/ui/dialog";
import { FailureNotice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { useLoaded } from "@/components/ui/use-loaded";
import { Diff } from "./diff";

interface Props {
  number: number;
  commentId: number | null;
  canDelete: boolean;
}

function Edits({ number, commentId, canDelete, onDeleted }: Props & { onDeleted(): void }): ReactNode {
  const edits = useLoaded(() => listEditsAction(number, commentId));
  if (!edits) return <p className="text-muted">Loading…</p>;
  if (!edits.ok) return <FailureNotice failure={edits} />;
  return (
    <ol className="flex flex-col gap-4">
      {edits.value.map(({ id, editor, createdAt, hunks }) => (
        <li key={id}>
          <div className="mb-1 flex flex-wrap items-center justify-between text-muted">
            <p>
              <span className="font-medium text-ink">{editor}</span> edited <Time date={createdAt} />
            </p>
            {canDelete && (
              <ConfirmButton
                label="Delete the version before"
                title="Delete the version before this edit?"
                submit="Delete version"
                action={() => deleteRevisionAction(number, id).finally(onDeleted)}
              >
                This is for text that should never have been posted. It cannot be brought back.
              </ConfirmButton>
            )}
          </div>
          <Diff hunks={hunks} />
        </li>
      ))}
    </ol>
  );
}

export function EditHistory(props: Props): ReactNode {
  const [deletions, setDeletions] = useState(0);
  return <Edits key={deletions} {...props} onDeleted={() => setDeletions(deletions + 1)} />;
}
