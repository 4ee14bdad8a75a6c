import { type ReactNode, useState } from "react";
import { addCommentAction, updateIssueAction } from "@/app/issues/actions";
import { Editor, isTooLong } from "@/components/editor/editor";
import { MaskedNotice } from "@/components/editor/masked-notice";
import { useDraft } from "@/components/editor/use-draft";
import { type DraftFile, filesToSubmit, useUploads } from "@/components/editor/use-uploads";
import { DialogButton } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { FailureNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { type Actor, isMaintainer, isOwnerOrMaintainer } from "@/lib/accounts/actor";
import type { CloseReason } from "@/lib/issues/close-reasons";
import type { IssueHead } from "@/lib/issues/issue-columns";
import type { Result } from "@/lib/result";
import { CloseForm, type StatePatch } from "./close-form";

interface Props {
  issue: IssueHead;
  notRetested: string[];
  actor: Actor;
  maxUploadBytes: number;
  /** Shows a change of state before the server has answered. */
  showReason(reason: CloseReason | null): void;
}

export function CommentForm({ issue, notRetested, actor, maxUploadBytes, showReason }: Props): ReactNode {
  const { draft, update, clear } = useDraft(actor.id, `comment:${issue.number}`, {
    body: "",
    files: [] as DraftFile[],
  });
  const { body, files, submissionKey } = draft;
  const attaching = useUploads(
    files,
    (change) => update((current) => ({ files: change(current.files) })),
    maxUploadBytes,
  );
  const { run, isPending, failure } = useAction();
  const [masked, setMasked] = useState<string[]>([]);
  const hasComment = body.trim() !== "" || files.length > 0;
  const isBlocked = attaching.isBusy || isTooLong(body);

  async function comment(): Promise<Result<unknown>> {
    const result = await addCommentAction(issue.number, {
      body,
      attachments: filesToSubmit(files),
      submissionKey: submissionKey || undefined,
    });
    if (result.ok) {
      clear();
      setMasked(result.value.masked);
    }
    return result;
  }

  function quoteSelection(): void {
    const selected = String(getSelection()).trim();
    if (selected) update({ body: `${body.trim() ? `${body.trimEnd()}\n\n` : ""}${selected.replace(/^/gm, "> ")}\n\n` });
    document.getElementById("new-comment")?.focus();
  }

  /** What was typed goes in first, as the explanation. */
  async function changeState(patch: StatePatch): Promise<Result<unknown>> {
    showReason(patch.stateReason ?? null);
    const commented = hasComment ? await comment() : null;
    return commented?.ok === false ? commented : updateIssueAction(issue.number, patch);
  }

  return (
    <Form onSend={() => isBlocked || run(comment)} className="flex flex-col gap-3">
      <Editor
        id="new-comment"
        aria-label="Comment"
        placeholder="Add a comment, a log or a reproducer"
        readOnly={isPending}
        value={body}
        onChange={(body) => update({ body })}
        attaching={attaching}
      />
      <FailureNotice failure={failure} />
      <MaskedNotice kinds={masked} tense="was" />
      <div className="flex flex-wrap justify-end gap-2">
        {/* Pressing it must not clear the selection that it quotes. */}
        <button
          type="button"
          data-key="r"
          title="Quote the selected text (r)"
          className="button-quiet mr-auto h-8"
          onMouseDown={(event) => event.preventDefault()}
          onClick={quoteSelection}
        >
          <i className="icon lucide--text-quote" /> Quote
        </button>
        {isOwnerOrMaintainer(actor, issue.authorId) &&
          !isBlocked &&
          (issue.state === "open" ? (
            <DialogButton
              label={hasComment ? "Close with comment" : "Close issue"}
              title={`Close #${issue.number}`}
              className="button"
            >
              {(onDone) => (
                <CloseForm
                  issue={issue}
                  notRetested={notRetested}
                  canSetFixedIn={isMaintainer(actor)}
                  close={changeState}
                  onDone={onDone}
                />
              )}
            </DialogButton>
          ) : (
            <button
              type="button"
              disabled={isPending}
              className="button"
              onClick={() => run(() => changeState({ state: "open" }))}
            >
              {hasComment ? "Reopen with comment" : "Reopen issue"}
            </button>
          ))}
        <button type="submit" disabled={isPending || isBlocked} className="button button-primary">
          Comment
        </button>
      </div>
    </Form>
  );
}
