import { type ReactNode, useState } from "react";
import {
  compareWithCurrentAction,
  editCommentAction,
  getPostSourceAction,
  updateIssueAction,
} from "@/app/issues/actions";
import { Editor, isTooLong } from "@/components/editor/editor";
import { useDraft } from "@/components/editor/use-draft";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { FailureNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { useLoaded } from "@/components/ui/use-loaded";
import type { PostSource } from "@/lib/issues/history";
import type { Masked } from "@/lib/issues/post-fields";
import type { Result } from "@/lib/result";
import { Diff } from "./diff";

interface Props {
  number: number;
  commentId: number | null;
  userId: number;
  onClose(masked: string[]): void;
}

function EditForm({ number, commentId, userId, onClose, source }: Props & { source: PostSource }): ReactNode {
  // The base is saved with the draft, so that an edit resumed after a reload is still known to be stale.
  const { draft, update, forget } = useDraft(userId, `edit:${number}:${commentId}`, {
    base: source,
    title: source.title,
    body: source.body,
  });
  const { base, title, body } = draft;
  const [theirs, setTheirs] = useState<{ title: string | null; hunks: string[][] } | null>(null);
  const { run, isPending, failure } = useAction();

  async function save(): Promise<Result<Masked>> {
    const { revision } = base;
    const result = await (commentId === null
      ? updateIssueAction(number, {
          revision,
          ...(title !== base.title && { title }),
          ...(body !== base.body && { body }),
        })
      : editCommentAction(number, commentId, { body, revision }));
    if (result.ok || result.code !== "conflict") return result;
    const current = await compareWithCurrentAction(number, commentId, base.body);
    if (current.ok) {
      const { source: latest, hunks } = current.value;
      setTheirs({ title: latest.title === base.title ? null : latest.title, hunks });
      // What this editor left alone follows the other edit.
      update({
        base: latest,
        title: title === base.title ? latest.title : title,
        body: body === base.body ? latest.body : body,
      });
    }
    return result;
  }

  function close(masked: string[]): void {
    forget();
    onClose(masked);
  }

  return (
    <Form onSend={() => isTooLong(body) || run(save, ({ masked }) => close(masked))} className="flex flex-col gap-3">
      {title !== null && (
        <Field label="Title" autoFocus value={title} onChange={(event) => update({ title: event.target.value })} />
      )}
      <Editor
        aria-label={title === null ? "Edit comment" : "Report"}
        autoFocus={title === null}
        tall={title !== null}
        value={body}
        onChange={(body) => update({ body })}
      />
      <FailureNotice failure={failure} />
      {theirs && (
        <section aria-label="The other edit" className="flex flex-col gap-2">
          <p className="text-muted">This is what changed. Bring over what you want to keep, and save again.</p>
          {theirs.title && <p>The title is now “{theirs.title}”.</p>}
          {theirs.hunks.length > 0 && <Diff hunks={theirs.hunks} />}
        </section>
      )}
      <div className="flex justify-end gap-2">
        <button type="button" className="button" onClick={() => close([])}>
          Cancel
        </button>
        <button type="submit" disabled={isPending} className="button button-primary">
          Save
        </button>
      </div>
    </Form>
  );
}

export function PostEditor(props: Props): ReactNode {
  const source = useLoaded(() => getPostSourceAction(props.number, props.commentId));
  if (!source) return <p className="text-muted">Loading…</p>;
  if (source.ok) return <EditForm {...props} source={source.value} />;
  return (
    <>
      <FailureNotice failure={source} />
      <button type="button" className="button justify-self-end" onClick={() => props.onClose([])}>
        Cancel
      </button>
    </>
  );
}
