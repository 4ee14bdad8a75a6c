"use client";

import type { ReactNode } from "react";
import { deleteAttachmentAction, setAttachmentPrivateAction } from "@/app/attachments/actions";
import { ActionButton } from "@/components/ui/action-button";
import { CancelButton, ConfirmButton, DialogButton } from "@/components/ui/dialog";
import { ActionForm } from "@/components/ui/form";
import type { AttachmentInfo } from "@/lib/attachments/get-attachments";

export function AttachmentControls({ file }: { file: AttachmentInfo }): ReactNode {
  const { id, name, issueNumber } = file;
  return (
    <>
      {file.private ? (
        <ConfirmButton
          label="Make public"
          className="button"
          title={`Make ${name} public?`}
          submit="Make public"
          action={() => setAttachmentPrivateAction(id, false)}
        >
          Everyone who can see the issue can then download it, and sees the facts read from it.
        </ConfirmButton>
      ) : (
        <ActionButton className="button" action={() => setAttachmentPrivateAction(id, true)}>
          Make private
        </ActionButton>
      )}
      <DialogButton label="Delete" className="button button-danger" title={`Delete ${name}?`}>
        {() => (
          <ActionForm
            action={() => deleteAttachmentAction(id)}
            onDone={() => location.assign(`/issues/${issueNumber ?? "new"}`)}
            submit="Delete file"
            buttons={<CancelButton />}
          >
            <p className="text-muted">
              The file, its runs and the facts read from it are gone for good. What was reduced from it becomes private.
            </p>
          </ActionForm>
        )}
      </DialogButton>
    </>
  );
}
