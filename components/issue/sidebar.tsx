import { Settings2 } from "lucide-react";
import type { ReactNode } from "react";
import {
  assigneeOptionsAction,
  labelOptionsAction,
  milestoneOptionsAction,
  updateIssueAction,
} from "@/app/issues/actions";
import { IssueSuggestions } from "@/components/duplicates/issue-suggestions";
import { LabelBadge } from "@/components/labels/label-badge";
import { FollowSection } from "@/components/notifications/follow-section";
import { ActionButton } from "@/components/ui/action-button";
import { Avatar } from "@/components/ui/avatar";
import { ConfirmButton, FormButton } from "@/components/ui/dialog";
import { isMaintainer, isOwnerOrMaintainer, type Viewer } from "@/lib/accounts/actor";
import type { IssueHead } from "@/lib/issues/issue-columns";
import type { IssueLink } from "@/lib/issues/issue-link";
import type { Following } from "@/lib/notifications/following";
import type { Result } from "@/lib/result";
import { searchUrl, term } from "@/lib/search/edit-query";
import { FixedInFacts, FixedInFields, fixedInFrom } from "./fixed-in";
import { IssueLine } from "./issue-line";
import { SidebarSection, TriagePicker } from "./triage-picker";

const TEXT_BUTTON = "self-start text-accent text-xs leading-6 hover:underline";

export function Sidebar({
  issue,
  duplicates,
  viewer,
  following,
}: {
  issue: IssueHead;
  duplicates: IssueLink[];
  viewer: Viewer;
  following: Following | null;
}): ReactNode {
  const canTriage = isMaintainer(viewer);
  const update = (patch: object): Promise<Result<unknown>> => updateIssueAction(issue.number, patch);
  const toggle = (field: string) => (value: string, isChosen: boolean) =>
    update({ [field]: { [isChosen ? "add" : "remove"]: [value] } });

  return (
    <aside aria-label="Triage" className="min-w-0 divide-y">
      <TriagePicker
        title="Labels"
        canCreate
        canChange={canTriage}
        chosen={issue.labels.map(({ name, color }) => ({ value: name, color }))}
        load={labelOptionsAction}
        save={toggle("labels")}
        show={({ value, color = "gray" }) => <LabelBadge label={{ name: value, color }} />}
      />
      <TriagePicker
        title="Assignees"
        canChange={canTriage}
        chosen={issue.assignees.map((value) => ({ value }))}
        load={assigneeOptionsAction}
        save={toggle("assignees")}
        show={({ value }) => (
          <a
            href={searchUrl(`is:open ${term("assignee", value)}`)}
            className="mr-2 flex min-h-6 items-center gap-1.5 hover:text-accent"
          >
            <Avatar login={value} /> {value}
          </a>
        )}
      />
      <TriagePicker
        title="Milestone"
        single
        canCreate
        canChange={canTriage}
        chosen={issue.milestone ? [{ value: issue.milestone }] : []}
        load={milestoneOptionsAction}
        save={(value, isChosen) => update({ milestone: isChosen ? value : null })}
        show={({ value }) => (
          <a href={searchUrl(term("milestone", value))} className="hover:text-accent">
            {value}
          </a>
        )}
      />
      {(issue.fixedIn || issue.stateReason === "fixed") && (
        <SidebarSection
          title="Fixed in"
          control={
            canTriage && (
              <FormButton
                label={<Settings2 />}
                name="Edit fixed in"
                title="Where is this fixed?"
                submit="Save"
                action={(fields) => update({ fixedIn: fixedInFrom(fields) })}
              >
                <FixedInFields fixedIn={issue.fixedIn} />
              </FormButton>
            )
          }
        >
          {issue.fixedIn ? <FixedInFacts fixedIn={issue.fixedIn} /> : <p className="text-muted">Not known yet</p>}
        </SidebarSection>
      )}
      {following && <FollowSection number={issue.number} following={following} />}
      {isOwnerOrMaintainer(viewer, issue.authorId) && (
        <SidebarSection title="Visibility">
          <p>{issue.confidential ? "Its reporter and maintainers" : "All readers of this tracker"}</p>
          {!issue.confidential && (
            <ActionButton className={TEXT_BUTTON} action={() => update({ confidential: true })}>
              Make confidential
            </ActionButton>
          )}
          {issue.confidential && canTriage && (
            <ConfirmButton
              label="Show to all readers"
              className={TEXT_BUTTON}
              title="Show this issue to all readers?"
              submit="Show it"
              action={() => update({ confidential: false })}
            >
              They will see the report, its comments, their edit history and every file that is not private.
            </ConfirmButton>
          )}
        </SidebarSection>
      )}
      {duplicates.length > 0 && (
        <SidebarSection title="Duplicates">
          {duplicates.map((duplicate) => (
            <IssueLine key={duplicate.number} issue={duplicate} />
          ))}
        </SidebarSection>
      )}
      <IssueSuggestions issue={issue} canDecide={isOwnerOrMaintainer(viewer, issue.authorId)} />
    </aside>
  );
}
