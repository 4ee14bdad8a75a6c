import type { IssueRecord } from "@/lib/issues/get-issues";
import type { FixStatus } from "@/lib/regressions/fix-status";
import { printableLine } from "./printable";

export function stateText({ state, stateReason }: Pick<IssueRecord, "state" | "stateReason">): string {
  return stateReason ?? state;
}

export function issueRow(issue: Pick<IssueRecord, "number" | "title" | "state" | "stateReason">): string {
  return printableLine(`${`#${issue.number}`.padEnd(7)} ${stateText(issue).padEnd(9)} ${issue.title}`);
}

export function fixText(fix: FixStatus): string {
  switch (fix.type) {
    case "lacks-fix":
      return printableLine(`This is fixed in ${fix.fixedIn}. You have ${fix.version}: move to ${fix.moveTo}.`);
    case "has-fix":
      return printableLine(`This was fixed in ${fix.fixedIn}, so on ${fix.version} it may be a regression.`);
    case "unknown":
      return printableLine(`This is fixed in ${fix.fixedIn}.`);
  }
}
