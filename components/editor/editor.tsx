import { clsx } from "clsx";
import { type ComponentProps, type DragEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { previewMarkdownAction } from "@/app/issues/actions";
import { FailureNotice, Notice } from "@/components/ui/notice";
import { useLoaded } from "@/components/ui/use-loaded";
import { LIMITS } from "@/lib/limits";
import { formatSize } from "@/lib/text/format-size";
import { DraftFileList } from "./draft-file-list";
import { Markdown } from "./markdown";
import { useFoldedPaste } from "./use-folded-paste";
import { useTextControl } from "./use-text-control";
import type { Attaching } from "./use-uploads";

/** Each key asks several times about the same text. */
let measured = { text: "", bytes: 0 };

export function isTooLong(text: string): boolean {
  // No character takes more than three bytes, which spares most texts the encoding.
  if (text.length * 3 <= LIMITS.bodyBytes) return false;
  if (text !== measured.text) measured = { text, bytes: new TextEncoder().encode(text).length };
  return measured.bytes > LIMITS.bodyBytes;
}

function Preview({ text }: { text: string }): ReactNode {
  const result = useLoaded(() => previewMarkdownAction(text));
  if (result?.ok === false) return <FailureNotice failure={result} />;
  return result?.value ? (
    <Markdown html={result.value} />
  ) : (
    <p className="text-muted">{result ? "Nothing to preview." : "Loading…"}</p>
  );
}

function TooLongNotice({
  value,
  onChange,
  attaching,
}: Pick<EditorProps, "value" | "onChange" | "attaching">): ReactNode {
  async function attach(): Promise<void> {
    if (await attaching?.upload(new File([value], "pasted.log"))) onChange("");
  }
  return (
    <Notice tone="danger">
      This text is over the limit of {formatSize(LIMITS.bodyBytes)}.{" "}
      {attaching && (
        <button type="button" className="link" disabled={attaching.isBusy} onClick={attach}>
          Attach it as a file instead
        </button>
      )}
    </Notice>
  );
}

interface EditorProps
  extends Pick<ComponentProps<"textarea">, "id" | "aria-label" | "placeholder" | "autoFocus" | "readOnly"> {
  value: string;
  onChange(value: string): void;
  /** For a report, which is mostly machine text. */
  tall?: boolean;
  attaching?: Attaching;
}

export function Editor({ value, onChange, tall, attaching, ...textarea }: EditorProps): ReactNode {
  const paste = useFoldedPaste(value, onChange);
  const control = useTextControl<HTMLTextAreaElement>(paste.shown, paste.onType);
  const [previewed, setPreviewed] = useState<string | null>(null);
  const [isDragging, setDragging] = useState(false);
  // Leaves the preview by itself once the text has been sent.
  const isPreviewing = previewed === value;

  function onDrag(event: DragEvent): void {
    if (!attaching || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setDragging(event.type === "dragover");
    if (event.type === "drop") for (const file of event.dataTransfer.files) attaching.upload(file);
  }

  function onKey(event: KeyboardEvent<HTMLElement>): void {
    if (event.key.toLowerCase() !== "p" || !event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    flushSync(() => setPreviewed(isPreviewing ? null : value));
    // The focus must stay inside, for the same keys to lead back.
    event.currentTarget.querySelector<HTMLElement>(isPreviewing ? "textarea" : "[aria-pressed=true]")?.focus();
  }

  const tab = (name: string, isChosen: boolean, text: string | null): ReactNode => (
    <button
      type="button"
      aria-pressed={isChosen}
      className="button-quiet aria-pressed:bg-hover aria-pressed:text-ink"
      onClick={() => setPreviewed(text)}
    >
      {name}
    </button>
  );

  return (
    <div className="flex flex-col gap-3">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: dropping and the keys are shortcuts for its buttons */}
      <div
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
        onKeyDown={onKey}
        className={clsx(
          "rounded-lg border border-line-strong bg-canvas -outline-offset-1 outline-accent has-[textarea:focus]:outline-2",
          isDragging && "outline-dashed outline-2",
        )}
      >
        <div className="flex items-center gap-1 border-b p-1">
          {tab("Write", !isPreviewing, null)}
          {tab("Preview", isPreviewing, value)}
          <span className="ml-auto pr-2 text-muted text-xs max-sm:hidden">Markdown; dumps need no fences</span>
        </div>
        <textarea
          {...textarea}
          {...control}
          hidden={isPreviewing}
          // The box is emptied once its text has become a file, and would take new words with it.
          readOnly={textarea.readOnly || (attaching?.isBusy && isTooLong(value))}
          spellCheck={!tall && paste.shown.length < 10_000}
          autoComplete="off"
          onPaste={(event) => {
            const { types, files } = event.clipboardData;
            // Copying from a spreadsheet brings a picture along with the text.
            if (types.includes("text/plain")) paste.onPaste(event);
            else for (const file of files) attaching?.upload(file);
          }}
          className={clsx(
            "block w-full resize-y p-3 outline-none placeholder:text-muted",
            tall ? "h-64 font-mono text-xs leading-5 lg:h-96" : "h-28 leading-6",
          )}
        />
        {!isPreviewing && paste.row}
        {isPreviewing && (
          <div className={clsx("p-3", tall ? "min-h-64 lg:min-h-96" : "min-h-28")}>
            <Preview text={value} />
          </div>
        )}
        {attaching && <DraftFileList attaching={attaching} />}
      </div>
      {isTooLong(value) && <TooLongNotice value={value} onChange={onChange} attaching={attaching} />}
    </div>
  );
}
