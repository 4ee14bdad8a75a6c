import type { ReactNode } from "react";
import { BackToIssue } from "@/components/issue/back-to-issue";
import { Notice } from "@/components/ui/notice";
import { EmptyState } from "@/components/ui/page-parts";
import type { AttachmentInfo } from "@/lib/attachments/get-attachments";
import type { ExplorerLink } from "@/lib/compiler-explorer/explorer-link";
import { formatSize } from "@/lib/text/format-size";
import { AttachmentControls } from "./attachment-controls";
import { InlineImage, PrivateBadge, RunLink, secretWarning } from "./attachment-list";
import { ExplorerButton } from "./explorer-button";
import { TextViewer } from "./text-viewer";

function Contents({ file }: { file: AttachmentInfo }): ReactNode {
  if (file.mediaType === "text/plain") return <TextViewer id={file.id} />;
  if (file.mediaType.startsWith("image/")) return <InlineImage file={file} className="card max-w-full self-start" />;
  return (
    <div className="card">
      <EmptyState icon={<i className="icon lucide--file-archive" />} title="This file is not text or an image">
        <p>Download it to look inside. Its SHA-256 is</p>
        <code className="wrap-anywhere font-mono text-xs">{file.sha256}</code>
      </EmptyState>
    </div>
  );
}

export function AttachmentView({ file, explorer }: { file: AttachmentInfo; explorer: ExplorerLink | null }): ReactNode {
  const warning = secretWarning(file);
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0">
          {file.issueNumber !== null && <BackToIssue number={file.issueNumber} />}
          <div className="flex flex-wrap items-center gap-x-3">
            <h1 className="wrap-anywhere font-mono font-semibold text-lg">{file.name}</h1>
            {file.private && <PrivateBadge />}
            <span className="text-muted">
              {formatSize(file.size)} · attached by {file.uploader}
            </span>
          </div>
        </div>
        <div className="flex flex-wrap gap-2">
          {file.canManage && <AttachmentControls file={file} />}
          <RunLink file={file} className="button" />
          {explorer && <ExplorerButton link={explorer} />}
          <a href={`/attachments/${file.id}/raw`} download className="button">
            <i className="icon lucide--download" /> Download
          </a>
        </div>
      </div>
      {warning && <Notice tone="warning">{warning} If it has been anywhere else, replace it.</Notice>}
      {file.cutShort && <Notice tone="info">Not all of it was read for facts and secrets. {file.cutShort}</Notice>}
      <Contents file={file} />
    </div>
  );
}
