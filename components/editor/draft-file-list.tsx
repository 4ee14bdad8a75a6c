import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { formatSize } from "@/lib/text/format-size";
import type { Attaching, DraftFile, Upload } from "./use-uploads";

function Row({ name, onRemove, children }: { name: string; onRemove(): void; children: ReactNode }): ReactNode {
  return (
    <li className="flex items-center gap-x-2 border-t py-1 pr-1 pl-3">
      <i className="icon lucide--file text-muted" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
        <span className="wrap-anywhere font-mono text-xs">{name}</span>
        {children}
      </div>
      <button type="button" aria-label={`Remove ${name}`} className="button-quiet" onClick={onRemove}>
        <i className="icon lucide--x" />
      </button>
    </li>
  );
}

function StoredFile({ file, attaching }: { file: DraftFile; attaching: Attaching }): ReactNode {
  const holdsSecret = file.secrets.length > 0;
  return (
    <Row name={file.name} onRemove={() => attaching.remove(file.id)}>
      <span className="flex-1 whitespace-nowrap text-muted text-xs">{formatSize(file.size)}</span>
      <label
        title="Only you, the issue's author and maintainers can open it"
        className="flex items-center gap-1.5 text-xs"
      >
        <input
          type="checkbox"
          checked={file.private}
          disabled={holdsSecret}
          onChange={(event) => attaching.setPrivate(file.id, event.target.checked)}
        />
        Private
      </label>
      {holdsSecret && (
        <span role="status" className="w-full text-warning text-xs">
          Made private, since it holds a secret ({file.secrets.join(", ")}).
        </span>
      )}
    </Row>
  );
}

function UploadingFile({ upload: { name, error, progress, dismiss } }: { upload: Upload }): ReactNode {
  return (
    <Row name={name} onRemove={dismiss}>
      {error ? (
        <span role="alert" className="grow text-danger text-xs">
          Not attached. {error}
        </span>
      ) : (
        <span className="flex min-w-32 flex-1 items-center gap-2 text-muted text-xs tabular-nums">
          <progress
            value={progress}
            aria-label={`Uploading ${name}`}
            className="h-2 min-w-0 flex-1 accent-accent-fill"
          />
          {Math.floor(progress * 100)}%
        </span>
      )}
    </Row>
  );
}

export function DraftFileList({ attaching }: { attaching: Attaching }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  function takeChosen(): void {
    for (const file of input.current?.files ?? []) attaching.upload(file);
    if (input.current) input.current.value = "";
  }
  // Files may have been chosen before the page came alive.
  const takeEarlyChoice = useEffectEvent(takeChosen);
  useEffect(() => takeEarlyChoice(), []);

  return (
    <>
      <ul className="empty:hidden">
        {attaching.files.map((file) => (
          <StoredFile key={file.id} file={file} attaching={attaching} />
        ))}
        {attaching.uploads.map((upload) => (
          <UploadingFile key={upload.key} upload={upload} />
        ))}
      </ul>
      <div className="flex flex-wrap items-center gap-x-1 border-t p-1 text-muted text-xs">
        <label className="button-quiet relative cursor-pointer outline-accent has-focus-visible:outline-2">
          <i className="icon lucide--paperclip" /> Attach files
          <input ref={input} type="file" multiple className="sr-only" onChange={takeChosen} />
        </label>
        <span className="max-sm:hidden">or drop or paste them. Any type, up to {formatSize(attaching.maxBytes)}.</span>
      </div>
    </>
  );
}
