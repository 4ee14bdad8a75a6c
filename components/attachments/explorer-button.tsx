"use client";

import type { ReactNode } from "react";
import { CancelButton, DialogButton } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { ExplorerLink } from "@/lib/compiler-explorer/explorer-link";

const NAME = "Open in Compiler Explorer";

export function ExplorerButton({ link: { url, warning } }: { link: ExplorerLink }): ReactNode {
  const label = (
    <>
      <i className="icon lucide--external-link" /> {NAME}
    </>
  );
  const anchor = (
    <a href={url} target="_blank" rel="nofollow noopener noreferrer" className="button">
      {label}
    </a>
  );
  if (!warning) return anchor;
  return (
    <DialogButton label={label} title={NAME} className="button">
      {() => (
        <div className="flex flex-col gap-4">
          <Notice tone="warning">{warning}</Notice>
          <div className="flex flex-wrap justify-end gap-2">
            <CancelButton />
            {anchor}
          </div>
        </div>
      )}
    </DialogButton>
  );
}
