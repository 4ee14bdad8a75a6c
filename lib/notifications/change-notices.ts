import type { IssueChange } from "@/lib/issues/changes";
import { CLOSE_REASON_LABELS } from "@/lib/issues/close-reasons";
import type { Reason } from "./reasons";

export interface Notice {
  /** Follows the actor's name. It names nothing that a reader may not see. */
  wording: string;
  toFollowers?: true;
  /** Named people, whether or not they follow. */
  to?: { logins: string[]; reason: Reason };
  /** The followers of these labels. */
  toLabels?: string[];
  includesActor?: true;
  /** What a reader must be able to see, besides the issue: the report of a regression, or a file. */
  relatedIssue?: number;
  attachmentId?: number;
}

function listed(verb: string, names: string[]): string[] {
  return names.length > 0 ? [`${verb} ${names.join(", ")}`] : [];
}

/** The types that are missing here notify nobody. */
const NOTICES: { [Type in IssueChange["type"]]?: (change: Extract<IssueChange, { type: Type }>) => Notice | null } = {
  closed: ({ reason }) => ({
    wording: `closed this as ${reason === "duplicate" ? "a duplicate" : CLOSE_REASON_LABELS[reason].toLowerCase()}`,
    toFollowers: true,
  }),
  reopened: () => ({ wording: "reopened this", toFollowers: true }),
  "fixed-in": ({ fixedIn }) => {
    if (!fixedIn) return null;
    const { rocm, llvm, commit } = fixedIn;
    const places = [rocm && `ROCm ${rocm}`, llvm && `LLVM ${llvm}`, commit].filter(Boolean);
    return { wording: `noted the fix in ${places.join(", ")}`, toFollowers: true };
  },
  regression: ({ issue, version }) => ({
    wording: `reported this crash again from ${version} in #${issue}: a possible regression`,
    toFollowers: true,
    includesActor: true,
    relatedIssue: issue,
  }),
  attached: ({ attachmentId }) => ({ wording: "attached a file", toFollowers: true, attachmentId }),
  assigned: ({ added, removed }) => ({
    wording: [...listed("assigned", added), ...listed("unassigned", removed)].join(" and "),
    to: { logins: [...added, ...removed], reason: "assignee" },
  }),
  labeled: ({ added }) => {
    const names = added.map(({ name }) => name);
    return { wording: `added ${names.join(", ")}`, toLabels: names };
  },
  notified: ({ login }) => ({ wording: "matched this issue", to: { logins: [login], reason: "rule" } }),
};

export function noticeOf(change: IssueChange): Notice | null {
  return (NOTICES[change.type] as ((change: IssueChange) => Notice | null) | undefined)?.(change) ?? null;
}
