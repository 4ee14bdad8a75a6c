import type { ReactNode } from "react";
import { deleteIssueAction } from "@/app/issues/[number]/actions";
import { updateIssueAction } from "@/app/issues/actions";
import { ActionButton } from "@/components/ui/action-button";
import { CancelButton, ConfirmButton, DialogButton } from "@/components/ui/dialog";
import { ActionForm } from "@/components/ui/form";
import type { IssueHead } from "@/lib/issues/issue-columns";
import { SidebarSection } from "./sidebar-section";

const TEXT_BUTTON = "text-accent text-xs leading-6 hover:underline";

/** For the issue's reporter, and with `canModerate` for maintainers. */
export function AccessSection({
  issue: { number, confidential, locked },
  canModerate,
}: {
  issue: IssueHead;
  canModerate: boolean;
}): ReactNode {
  return (
    <SidebarSection title="Visibility">
      <p>{confidential ? "Its reporter and maintainers" : "All readers of this tracker"}</p>
      <div className="flex flex-wrap gap-x-3">
        {!confidential && (
          <ActionButton className={TEXT_BUTTON} action={() => updateIssueAction(number, { confidential: true })}>
            Make confidential
          </ActionButton>
        )}
        {confidential && canModerate && (
          <ConfirmButton
            label="Show to all readers"
            className={TEXT_BUTTON}
            title="Show this issue to all readers?"
            submit="Show it"
            action={() => updateIssueAction(number, { confidential: false })}
          >
            They will see the report, its comments, their edit history and every file that is not private.
          </ConfirmButton>
        )}
        {canModerate && (
          <>
            <ActionButton className={TEXT_BUTTON} action={() => updateIssueAction(number, { locked: !locked })}>
              {locked ? "Unlock" : "Lock"}
            </ActionButton>
            <DialogButton
              label="Delete issue"
              className="text-danger text-xs leading-6 hover:underline"
              title={`Delete #${number} for good?`}
            >
              {() => (
                <ActionForm
                  action={() => deleteIssueAction(number)}
                  onDone={() => location.assign("/issues")}
                  submit="Delete for good"
                  buttons={<CancelButton />}
                >
                  <p className="text-muted">
                    This is for spam and leaks. Its comments, history and files go with it, and cannot be brought back.
                  </p>
                </ActionForm>
              )}
            </DialogButton>
          </>
        )}
      </div>
    </SidebarSection>
  );
}
