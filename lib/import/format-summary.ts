import { oneLine } from "@/lib/text/schemas";
import type { DuplicateGroup } from "./duplicate-groups";
import type { Tally } from "./tally";

const SHOWN = 10;

export interface Summary extends Tally {
  groups: DuplicateGroup[];
  waitingComments: number;
  /** Nobody said whether the repositories are private. */
  visibilityUnknown: boolean;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function some(items: string[]): string[] {
  return items.length > SHOWN
    ? [...items.slice(0, SHOWN), `and ${(items.length - SHOWN).toLocaleString("en")} more`]
    : items;
}

export function formatSummary(summary: Summary): string {
  const { added, read, touched, deletedHere, groups, cut } = summary;
  const updated = touched.size - added;
  const issues = (count: number): string => counted(count, "issue");
  const number = (count: number): string => count.toLocaleString("en");
  const unchanged = Math.max(0, read - touched.size - deletedHere);
  const lines: (string | false)[] = [
    `Imported ${issues(added)} and ${counted(summary.comments, "comment")}; ${number(updated)} updated, ${number(unchanged)} unchanged.`,
    added > 0 &&
      `Of the new issues, ${number(summary.withTarget)} gained a target, ${number(summary.withVersion)} a version and ${number(summary.withPass)} a pass.`,
    summary.files > 0 && `Fetched ${counted(summary.files, "attachment")}.`,
    summary.renumbered > 0 && `${issues(summary.renumbered)} got a new number, since the original's was taken.`,
    summary.confidential > 0 && `${issues(summary.confidential)} arrived confidential.`,
    summary.confidential > 0 &&
      summary.visibilityUnknown &&
      "If their repository is public, run this again with --visibility public to show them to everyone.",
    summary.keptLocal > 0 && `${issues(summary.keptLocal)} changed on both sides; the edits made here were kept.`,
    deletedHere > 0 && `Left out ${issues(deletedHere)} deleted here.`,
    summary.pullRequests > 0 && `Left out ${counted(summary.pullRequests, "record")} of pull requests.`,
    summary.missingComments > 0 &&
      `Missing: ${counted(summary.missingComments, "comment")}. Import what "gh api --paginate repos/OWNER/NAME/issues/comments" writes too.`,
    summary.waitingComments > 0 &&
      `Waiting for issues that are not imported yet: ${counted(summary.waitingComments, "comment")}.`,
    cut.length > 0 &&
      `gh stops at 100 comments, so ${issues(cut.length)} may be cut short. Import what "gh issue view URL --json url,title,comments" writes for:`,
    ...some(cut).map((url) => `  ${url}`),
    groups.length > 0 && `Likely duplicates, with the same crash signature: ${counted(groups.length, "group")}.`,
    ...some(
      groups.map(
        ({ name, numbers }) => `${some(numbers.map((n) => `#${n}`)).join(" ")}: ${oneLine(name).slice(0, 120)}`,
      ),
    ).map((line) => `  ${line}`),
    summary.faults > 0 && `Skipped ${counted(summary.faults, "bad record")}, named above.`,
  ];
  return lines.filter(Boolean).join("\n");
}
