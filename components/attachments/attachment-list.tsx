import { clsx } from "clsx";
import type { ReactNode } from "react";
import { runAddress } from "@/components/runs/run-address";
import type { AttachmentInfo } from "@/lib/attachments/get-attachments";
import { formatSize } from "@/lib/text/format-size";

export function PrivateBadge(): ReactNode {
  return (
    <span className="badge gap-1 border-warning/30 bg-warning-soft text-warning">
      <i className="icon lucide--lock size-3!" /> Private
    </span>
  );
}

export function InlineImage({ file, className }: { file: AttachmentInfo; className: string }): ReactNode {
  // biome-ignore lint/performance/noImgElement: next/image would fetch it without the viewer's session
  return <img src={`/attachments/${file.id}/raw`} alt={file.name} loading="lazy" className={className} />;
}

export function secretWarning({ secrets, private: isPrivate }: AttachmentInfo): string | null {
  if (secrets.length === 0) return null;
  return `${isPrivate ? "Private, since it holds" : "It holds"} a secret (${secrets.join(", ")}).`;
}

export function RunLink({ file, className }: { file: AttachmentInfo; className: string }): ReactNode {
  if (!file.canRun || file.issueNumber === null) return null;
  return (
    <a
      href={runAddress(file.issueNumber, { attachmentId: file.id })}
      aria-label={`Run ${file.name}`}
      className={className}
    >
      Run
    </a>
  );
}

export function AttachmentChip({ file }: { file: AttachmentInfo }): ReactNode {
  const isImage = file.mediaType.startsWith("image/");
  const icon = isImage ? "lucide--image" : file.mediaType === "text/plain" ? "lucide--file-text" : "lucide--file";
  const warning = secretWarning(file);
  return (
    <div className="max-w-full overflow-hidden rounded-md border bg-subtle">
      {isImage && <InlineImage file={file} className="h-56 w-full border-b bg-canvas object-scale-down" />}
      <div className="flex items-center gap-2 py-0.5 pr-0.5 pl-2.5">
        <i className={clsx("icon text-muted", icon)} />
        <a
          href={`/attachments/${file.id}`}
          className="truncate font-mono text-accent text-xs leading-6 hover:underline"
        >
          {file.name}
        </a>
        <span className="flex-1 whitespace-nowrap text-muted text-xs">{formatSize(file.size)}</span>
        {file.private && <PrivateBadge />}
        <RunLink file={file} className="button h-6 px-2 text-xs" />
        <a
          href={`/attachments/${file.id}/raw`}
          download
          aria-label={`Download ${file.name}`}
          title="Download"
          className="button-quiet"
        >
          <i className="icon lucide--download" />
        </a>
      </div>
      {warning && <p className="px-2.5 pb-1.5 text-warning text-xs">{warning}</p>}
    </div>
  );
}

export function AttachmentList({ files }: { files: AttachmentInfo[] }): ReactNode {
  if (files.length === 0) return null;
  return (
    <ul aria-label="Attachments" className="flex flex-wrap items-start gap-2">
      {files.map((file) => (
        <li key={file.id} className="max-w-full">
          <AttachmentChip file={file} />
        </li>
      ))}
    </ul>
  );
}
