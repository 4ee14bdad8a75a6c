import { clsx } from "clsx";
import type { ReactNode } from "react";
import { deleteEventAction } from "@/app/issues/[number]/actions";
import { AttachmentChip } from "@/components/attachments/attachment-list";
import { LabelBadge } from "@/components/labels/label-badge";
import { RuleName } from "@/components/routing/rule-name";
import { describeSetUp } from "@/components/sightings/describe-sighting";
import { ConfirmButton } from "@/components/ui/dialog";
import { Time } from "@/components/ui/time";
import { isMaintainer, type Viewer } from "@/lib/accounts/actor";
import { FACT_LABELS } from "@/lib/facts/fact-names";
import type { IssueChange } from "@/lib/issues/changes";
import { CLOSE_REASON_LABELS } from "@/lib/issues/close-reasons";
import type { TimelineEvent } from "@/lib/issues/get-issue-page";
import { DELETABLE_CHANGES } from "@/lib/moderation/deletable-changes";
import { FixedInFacts } from "./fixed-in";
import { IssueLine } from "./issue-line";
import { OutsideLink } from "./links-section";
import { PersonLink } from "./person-link";
import { StateIcon } from "./state";

const ICONS: Record<Exclude<IssueChange["type"], "closed" | "reopened">, string> = {
  labeled: "lucide--tag",
  assigned: "lucide--user",
  notified: "lucide--bell",
  milestoned: "lucide--milestone",
  "fixed-in": "lucide--git-commit-horizontal",
  committed: "lucide--git-commit-horizontal",
  renamed: "lucide--pencil",
  corrected: "lucide--pencil",
  confidential: "lucide--eye-off",
  attached: "lucide--paperclip",
  "comment-deleted": "lucide--trash-2",
  "not-duplicate": "lucide--unlink",
  locked: "lucide--lock",
  linked: "lucide--link-2",
  referenced: "lucide--link-2",
  "comment-hidden": "lucide--eye-off",
  "revision-deleted": "lucide--trash-2",
  "event-deleted": "lucide--trash-2",
  sighted: "lucide--eye",
  regression: "lucide--history",
};

function EventIcon({ change }: { change: IssueChange }): ReactNode {
  if (change.type === "closed") return <StateIcon reason={change.reason} />;
  if (change.type === "reopened") return <StateIcon reason={null} />;
  return <i className={clsx("icon size-3.5!", ICONS[change.type])} />;
}

function strong(text: string): ReactNode {
  return <b className="font-medium text-ink">{text}</b>;
}

function issueLink(number: number): ReactNode {
  return (
    <a href={`/issues/${number}`} className="link">
      #{number}
    </a>
  );
}

function setChange<Item>(
  verbs: [string, string],
  { added, removed }: { added: Item[]; removed: Item[] },
  show: (items: Item[]) => ReactNode,
): ReactNode {
  return (
    <>
      {added.length > 0 && (
        <>
          {verbs[0]} {show(added)}
        </>
      )}
      {added.length > 0 && removed.length > 0 && " and "}
      {removed.length > 0 && (
        <>
          {verbs[1]} {show(removed)}
        </>
      )}
    </>
  );
}

function describe(change: IssueChange): ReactNode {
  switch (change.type) {
    case "labeled":
      return setChange(["added", "removed"], change, (labels) => (
        <span className="inline-flex max-w-full flex-wrap gap-1 text-ink">
          {labels.map((label) => (
            <LabelBadge key={label.name} label={label} />
          ))}
        </span>
      ));
    case "assigned":
      return setChange(["assigned", "unassigned"], change, (logins) => strong(logins.join(", ")));
    case "notified":
      return <>notified {strong(change.login)}</>;
    case "milestoned":
      return change.name ? <>set the milestone to {strong(change.name)}</> : "removed the milestone";
    case "closed":
      if (change.duplicateOf === null)
        return <>closed this as {strong(CLOSE_REASON_LABELS[change.reason].toLowerCase())}</>;
      return <>closed this as a duplicate of {issueLink(change.duplicateOf)}</>;
    case "reopened":
      return "reopened this";
    case "fixed-in":
      return change.fixedIn ? (
        <>
          noted the fix in <FixedInFacts fixedIn={change.fixedIn} />
        </>
      ) : (
        "removed where this is fixed"
      );
    case "renamed":
      return (
        <>
          changed the title from <s>{change.from}</s> to {strong(change.to)}
        </>
      );
    case "corrected":
      return (
        <>
          corrected “{FACT_LABELS[change.fact]}”
          {change.from !== null && <> from {change.from ? <s>{change.from}</s> : "unknown"}</>}
          {change.to !== null && <> to {strong(change.to || "unknown")}</>}
        </>
      );
    case "confidential":
      return change.confidential ? "made this confidential" : "made this visible to all readers";
    case "attached":
      return "attached a file";
    case "not-duplicate":
      return <>marked this as another bug than {issueLink(change.issue)}</>;
    case "locked":
      return change.locked ? "locked this" : "unlocked this";
    case "linked":
      return setChange(["linked", "unlinked"], change, (urls) =>
        urls.map((url) => (
          <span key={url} className="mr-1">
            <OutsideLink url={url} />
          </span>
        )),
      );
    case "referenced":
      return "mentioned this";
    case "committed":
      return (
        <>
          saw this mentioned in <OutsideLink url={change.url} />
          {change.author && <> by {strong(change.author)}</>}
          {change.subject && <>: {strong(change.subject)}</>}
        </>
      );
    case "comment-hidden":
      return (
        <>
          {change.hidden ? "hid" : "showed"} a comment by {strong(change.author)}
        </>
      );
    case "revision-deleted":
      return "deleted an earlier version of a post";
    case "event-deleted":
      return "deleted an entry of this timeline";
    case "sighted":
      return (
        <>
          saw this {change.observations[0]?.outcome === "works" ? "work" : "fail"} on{" "}
          {strong(change.observations.map(describeSetUp).join(", "))}
        </>
      );
    case "regression":
      return (
        <>
          saw this crash again on {strong(change.version)}, a possible regression, in {issueLink(change.issue)}
        </>
      );
    case "comment-deleted":
      return <>deleted a comment by {strong(change.author)}</>;
  }
}

export function EventRow({
  number,
  event: { eventId, actor, byRule, change, createdAt, attachment, related },
  viewer,
}: {
  number: number;
  event: TimelineEvent;
  viewer: Viewer;
}): ReactNode {
  const canDelete = DELETABLE_CHANGES.includes(change.type) && (isMaintainer(viewer) || viewer?.login === actor);
  return (
    <div className="flex gap-2 pl-3.5 text-muted">
      <span className="grid size-6 shrink-0 place-items-center rounded-full bg-hover ring-4 ring-canvas">
        <EventIcon change={change} />
      </span>
      <div className="wrap-anywhere flex min-w-0 flex-col items-start gap-2 leading-6">
        <p className="max-w-full">
          {actor === null ? (
            "In the original, someone"
          ) : byRule ? (
            <RuleName name={actor} />
          ) : (
            <PersonLink login={actor} />
          )}{" "}
          {describe(change)} <Time date={createdAt} />
        </p>
        {attachment && <AttachmentChip file={attachment} />}
        {change.type === "referenced" && related && (
          <div className="text-ink">
            <IssueLine issue={related} />
          </div>
        )}
      </div>
      {canDelete && (
        <ConfirmButton
          label={<i className="icon lucide--trash-2 size-3.5!" />}
          name="Delete this entry"
          className="button-quiet ml-auto h-6 shrink-0"
          title="Delete this entry?"
          submit="Delete entry"
          action={() => deleteEventAction(number, eventId)}
        >
          This is for text that should never have been posted. The change stays in force, and its entry cannot be
          brought back. If an earlier entry shows the text too, delete that as well.
        </ConfirmButton>
      )}
    </div>
  );
}
