import { type ReactNode, useState } from "react";
import { updateIssueAction } from "@/app/issues/actions";
import { askReporterAction } from "@/app/triage/actions";
import { Editor } from "@/components/editor/editor";
import { useDraft } from "@/components/editor/use-draft";
import { CloseForm } from "@/components/issue/close-form";
import { CancelButton, Dialog } from "@/components/ui/dialog";
import { ActionForm } from "@/components/ui/form";
import { FailureNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { failsAlike } from "@/lib/duplicates/fails-alike";
import { whichStays } from "@/lib/duplicates/which-stays";
import type { Result } from "@/lib/result";
import type { TriageInbox } from "@/lib/triage/triage-inbox";
import { CONFIRMED } from "@/lib/triage/triage-labels";

function QuestionForm({
  number,
  userId,
  question,
  onDone,
}: {
  number: number;
  userId: number;
  question: string;
  onDone(): void;
}): ReactNode {
  const { draft, update, forget } = useDraft(userId, `question:${number}`, { body: question });
  return (
    <ActionForm
      action={() => askReporterAction(number, { body: draft.body, submissionKey: draft.submissionKey || undefined })}
      onDone={() => {
        forget();
        onDone();
      }}
      submit="Ask and set aside"
      buttons={<CancelButton />}
    >
      <Editor aria-label="Question" autoFocus value={draft.body} onChange={(body) => update({ body })} />
      <p className="text-muted">Ctrl+Enter sends it. The issue comes back here when the reporter answers.</p>
    </ActionForm>
  );
}

interface Props {
  current: NonNullable<TriageInbox["current"]>;
  userId: number;
  /** Another issue is on its way, and a key pressed now was meant for that one. */
  isMoving: boolean;
  onDecided(deed: string): void;
}

export function Decisions({ current: { page, suggestions, question }, userId, isMoving, onDecided }: Props): ReactNode {
  const { number, author } = page.issue;
  const { run, isPending, failure } = useAction();
  const [dialog, setDialog] = useState<"ask" | "duplicate" | "fixed" | null>(null);
  const update = (patch: object): Promise<Result<unknown>> => updateIssueAction(number, patch);
  const decide = (patch: object, deed: string) => (): void =>
    run(
      () => update(patch),
      () => onDecided(deed),
    );
  // One key closes it, which a few words in common do not warrant.
  const original = suggestions.filter(failsAlike).find((match) => whichStays(page.issue, match) === match)?.number;

  const choices: [string, () => void][] = [
    ["Confirm", decide({ labels: { add: [CONFIRMED] } }, "is confirmed.")],
    original
      ? [
          `Duplicate of #${original}`,
          decide({ stateReason: "duplicate", duplicateOf: original }, `is closed as a duplicate of #${original}.`),
        ]
      : ["Duplicate of…", () => setDialog("duplicate")],
    ["Ask for more", () => setDialog("ask")],
    ["Close", () => setDialog("fixed")],
  ];
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {choices.map(([name, choose], index) => (
          <button
            key={name}
            type="button"
            data-key={index + 1}
            aria-keyshortcuts={String(index + 1)}
            disabled={isPending || isMoving}
            className="button pl-1.5"
            onClick={choose}
          >
            <kbd aria-hidden>{index + 1}</kbd> {name}
          </button>
        ))}
      </div>
      <FailureNotice failure={failure} />
      {dialog === "ask" && (
        <Dialog title={`Ask ${author}`} wide onClose={() => setDialog(null)}>
          <QuestionForm
            number={number}
            userId={userId}
            question={question}
            onDone={() => onDecided("waits for its reporter.")}
          />
        </Dialog>
      )}
      {dialog && dialog !== "ask" && (
        <Dialog title={`Close #${number}`} onClose={() => setDialog(null)}>
          <CloseForm
            issue={page.issue}
            notRetested={page.reproduction.notRetested}
            canSetFixedIn
            firstReason={dialog}
            close={update}
            onDone={() => onDecided("is closed.")}
          />
        </Dialog>
      )}
    </>
  );
}
