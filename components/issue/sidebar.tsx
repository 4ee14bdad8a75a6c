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
import { Avatar } from "@/components/ui/avatar";
import { FormButton } from "@/components/ui/dialog";
import { isMaintainer, type Viewer } from "@/lib/accounts/actor";
import type { IssueHead } from "@/lib/issues/issue-columns";
import type { IssueLink } from "@/lib/issues/issue-link";
import type { Following } from "@/lib/notifications/following";
import type { Result } from "@/lib/result";
import { searchUrl, term } from "@/lib/search/edit-query";
import { AccessSection } from "./access-section";
import { FixedInFacts, FixedInFields, fixedInFrom } from "./fixed-in";
import { IssueLine } from "./issue-line";
import { LinksSection } from "./links-section";
import { SidebarSection } from "./sidebar-section";
import { TriagePicker } from "./triage-picker";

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
  const isOwn = canTriage || (viewer?.id === issue.authorId && !issue.locked);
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
                label={<i className="icon lucide--settings-2" />}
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
      <LinksSection number={issue.number} links={issue.links} canChange={isOwn} />
      {isOwn && <AccessSection issue={issue} canModerate={canTriage} />}
      {duplicates.length > 0 && (
        <SidebarSection title="Duplicates">
          {duplicates.map((duplicate) => (
            <IssueLine key={duplicate.number} issue={duplicate} />
          ))}
        </SidebarSection>
      )}
      <IssueSuggestions issue={issue} canDecide={isOwn} canCloseOthers={canTriage} />
    </aside>
  );
}
