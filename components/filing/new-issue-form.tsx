"use client";

import { type ReactNode, useMemo, useState } from "react";
import { addReportAction, createIssueAction, previewReportAction } from "@/app/issues/actions";
import { DraftSuggestions } from "@/components/duplicates/draft-suggestions";
import { FixAdvice } from "@/components/duplicates/fix-advice";
import { Editor, isTooLong } from "@/components/editor/editor";
import { MaskedNotice } from "@/components/editor/masked-notice";
import { useDraft } from "@/components/editor/use-draft";
import { useTextControl } from "@/components/editor/use-text-control";
import { type DraftFile, filesToSubmit, useUploads } from "@/components/editor/use-uploads";
import { Conflicts } from "@/components/facts/conflicts";
import { FactEditor } from "@/components/facts/fact-editor";
import { Choice, Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { FailureNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { TypedFacts } from "@/lib/facts/corrections";
import type { Masked } from "@/lib/issues/post-fields";
import { withOutputs } from "@/lib/issues/with-outputs";
import type { Result } from "@/lib/result";
import { Checklist } from "./checklist";
import { OutputFields } from "./outputs";
import { useReportPreview } from "./use-report-preview";

const EMPTY = {
  body: "",
  /** Null until the reporter types one; the suggested title stands in. */
  title: null as string | null,
  facts: {} as TypedFacts,
  expected: "",
  actual: "",
  confidential: false,
  files: [] as DraftFile[],
};

const PLACEHOLDER = "Paste the compiler's output here, as it is, and add what you did and what you expected.";

export function NewIssueForm({ userId, maxUploadBytes }: { userId: number; maxUploadBytes: number }): ReactNode {
  const { draft, update, forget } = useDraft(userId, "new-issue", EMPTY);
  const { body, title, facts, files, expected, actual, confidential, submissionKey } = draft;
  const attaching = useUploads(
    files,
    (change) => update((current) => ({ files: change(current.files) })),
    maxUploadBytes,
  );
  const { run, isPending, failure } = useAction();
  const [isFiled, setFiled] = useState(false);

  const toRead = useMemo(() => {
    const hasContent = body.trim() !== "" || files.length > 0 || Object.keys(facts).length > 0;
    return hasContent && !isTooLong(body)
      ? { title: title ?? "", body, facts, attachments: filesToSubmit(files) }
      : null;
  }, [title, body, facts, files]);
  const preview = useReportPreview(toRead);

  // A suggestion must not arrive under the reporter's fingers.
  const [titleAtFocus, setTitleAtFocus] = useState<string | null>(null);
  const shownTitle = title ?? titleAtFocus ?? preview?.suggestedTitle ?? "";
  const titleControl = useTextControl<HTMLInputElement>(shownTitle, (title) => update({ title }));
  const asksForOutputs =
    (facts.symptom ?? preview?.facts.symptom) === "wrong-result" || expected !== "" || actual !== "";

  async function suggestedTitle(): Promise<string> {
    const fresh = toRead && (await previewReportAction(toRead));
    return (fresh?.ok && fresh.value.suggestedTitle) || shownTitle;
  }

  const isBusy = isPending || isFiled || attaching.isBusy;
  const post = {
    body: withOutputs(body, draft),
    attachments: filesToSubmit(files),
    submissionKey: submissionKey || undefined,
  };

  function send<Value extends Masked>(
    call: () => Promise<Result<Value>>,
    place: (value: Value) => [number, string],
  ): void {
    if (isBusy || isTooLong(body)) return;
    run(call, (value) => {
      const [number, anchor] = place(value);
      setFiled(true);
      forget();
      location.assign(`/issues/${number}${value.masked.length > 0 ? "?masked" : ""}${anchor}`);
    });
  }

  function submit(): void {
    send(
      async () => createIssueAction({ ...post, facts, confidential, title: title ?? (await suggestedTitle()) }),
      ({ number }) => [number, ""],
    );
  }

  function addTo(number: number): void {
    // A comment has no title, and one that the reporter typed may say what the text does not.
    const text = title?.trim() ? `${title}\n\n${post.body}` : post.body;
    send(
      () => addReportAction(number, { ...post, body: text, report: { facts } }),
      ({ id }) => [number, `#comment-${id}`],
    );
  }

  return (
    <Form
      onSend={submit}
      className="grid items-start gap-x-6 gap-y-4 lg:grid-cols-[minmax(0,1fr)_26rem] lg:grid-rows-[auto_1fr]"
    >
      <div className="flex min-w-0 flex-col gap-4">
        <div>
          <label htmlFor="report" className="mb-1 block font-medium">
            Report
          </label>
          <Editor
            id="report"
            tall
            autoFocus
            placeholder={PLACEHOLDER}
            value={body}
            onChange={(body) => update({ body })}
            attaching={attaching}
          />
        </div>
        <FixAdvice suggestions={preview?.suggestions ?? []} />
        <MaskedNotice kinds={preview?.masked ?? []} tense="will be" />
        {asksForOutputs && <OutputFields outputs={draft} onChange={update} />}
        <Field
          label="Title"
          {...titleControl}
          autoComplete="off"
          placeholder={preview?.suggestedTitle ?? "Suggested once there is a crash to read"}
          onFocus={() => setTitleAtFocus(shownTitle)}
          onBlur={() => setTitleAtFocus(null)}
        />
      </div>

      <div className="flex min-w-0 flex-col gap-4 lg:row-span-2 lg:mt-6">
        <section aria-labelledby="facts-read" className="card">
          <div className="card-head">
            <h2 id="facts-read" className="flex-1 font-semibold">
              Crash details
            </h2>
            <span className="text-muted text-xs">{preview ? "Click one to correct it" : "Read as you paste"}</span>
          </div>
          <FactEditor
            view={preview}
            typed={facts}
            faults={preview?.faults}
            onChange={(name, value) => {
              const { [name]: _, ...others } = facts;
              update({ facts: value === undefined ? others : { ...others, [name]: value } });
            }}
          />
        </section>
        {preview && <Conflicts combined={preview} />}
      </div>

      <div className="flex min-w-0 flex-col gap-4">
        <FailureNotice failure={failure} />
        <div className="flex flex-wrap items-center justify-between gap-4">
          <Choice
            type="checkbox"
            label="Confidential"
            hint="Only you and the maintainers see it."
            checked={confidential}
            onChange={(event) => update({ confidential: event.target.checked })}
          />
          <button type="submit" disabled={isBusy} className="button button-primary">
            Submit issue
          </button>
        </div>
        <DraftSuggestions
          suggestions={preview?.suggestions ?? []}
          isConfidential={confidential}
          isBusy={isBusy}
          onAdd={addTo}
        />
        {preview && <Checklist items={preview.checklist} />}
      </div>
    </Form>
  );
}
