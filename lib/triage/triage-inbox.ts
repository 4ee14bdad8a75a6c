import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { splitLogin } from "@/lib/accounts/split-login";
import { type ChecklistItem, checklist } from "@/lib/analysis/checklist";
import type { Analysis } from "@/lib/analysis/types";
import { addComment } from "@/lib/comments/add-comment";
import { db } from "@/lib/db/client";
import { type Suggestion, suggestForIssue } from "@/lib/duplicates/suggestions";
import { getIssuePage, type IssuePageData } from "@/lib/issues/get-issue-page";
import type { IssueLink } from "@/lib/issues/issue-link";
import { issuePatchSchema } from "@/lib/issues/issue-patch";
import { applyPatch } from "@/lib/issues/update-issue";
import { WORKS_NOW_QUERY } from "@/lib/runs/advice";
import { countMatches } from "@/lib/search/count-matches";
import { addTerm } from "@/lib/search/edit-query";
import { prepareSearch } from "@/lib/search/search-issues";
import { NEEDS_INFO } from "./triage-labels";

/** Listed on either side of the issue at hand. */
const NEIGHBOURS = 12;
const SUGGESTIONS = 3;

export interface TriageInbox {
  userId: number;
  total: number;
  isCapped: boolean;
  /** Open issues whose reproducers compile on the newest toolchain. */
  workingNow: number;
  /** Oldest first. */
  queue: IssueLink[];
  current: { page: IssuePageData; suggestions: Suggestion[]; question: string } | null;
}

const ASKED_FOR: Record<ChecklistItem["id"], string> = {
  gpu: "Which GPU is this on?",
  version: "Which version of the compiler is it?",
  command: "Which command fails?",
  reproducer: "Can you attach a reproducer? You can mark the file as private.",
};

function prepareQuestion(reporter: string, missing: ChecklistItem[]): string {
  const points = missing.map(
    ({ id, advice, command }) => `- **${ASKED_FOR[id]}** ${advice ?? ""}${command ? `\n  \`${command}\`` : ""}`,
  );
  const request =
    points.length > 0
      ? `To look into it, we need a little more:\n\n${points.join("\n")}`
      : "Does it still happen on the latest release?";
  const greeting = splitLogin(reporter).host ? "" : `, @${reporter}`;
  return `Thanks for the report${greeting}. ${request}\n`;
}

async function findMissing({ issue, facts, report, timeline }: IssuePageData): Promise<ChecklistItem[]> {
  const stored = await db().report.findUniqueOrThrow({
    where: { issueNumber: issue.number },
    select: { body: true, analysis: true, issue: { select: { hasReproducer: true } } },
  });
  const files = [report, ...timeline].flatMap((entry) =>
    "change" in entry ? (entry.attachment ?? []) : entry.attachments,
  );
  const analysis = { ...(stored.analysis as unknown as Analysis), ...facts.facts, ...facts.details };
  return checklist(
    stored.body,
    analysis,
    files.map(({ name }) => name),
  ).filter(({ id, done }) => !done && !(id === "reproducer" && stored.issue.hasReproducer));
}

/** The untriaged issues that match `query`, at the first from number `from` on. Past the last it starts over. */
export async function getTriageInbox(viewer: Viewer, query: string, from: number): Promise<TriageInbox> {
  requireMaintainer(viewer, "triage issues");
  // As typed first, so that a mistake's place is one in that text.
  await prepareSearch(viewer, query);
  const search = await prepareSearch(viewer, addTerm(query, "is", "untriaged"));
  const [queue, { open: total, cap }, { open: workingNow }] = await Promise.all([
    db().$queryRaw<IssueLink[]>`
      WITH waiting AS NOT MATERIALIZED (SELECT i.number, i.title, i.state_reason AS "stateReason" FROM issues i WHERE ${search.where})
      (SELECT * FROM waiting WHERE number < ${from} ORDER BY number DESC LIMIT ${NEIGHBOURS})
      UNION ALL (SELECT * FROM waiting WHERE number >= ${from} ORDER BY number LIMIT ${NEIGHBOURS + 1})
      ORDER BY number`,
    countMatches(search),
    prepareSearch(viewer, WORKS_NOW_QUERY).then(countMatches),
  ]);
  const number = queue.find((issue) => issue.number >= from)?.number;
  if (number === undefined)
    return queue.length > 0
      ? getTriageInbox(viewer, query, 0)
      : { userId: viewer.id, total, isCapped: false, workingNow, queue, current: null };
  const [page, suggestions] = await Promise.all([getIssuePage(viewer, number), suggestForIssue(viewer, number)]);
  return {
    userId: viewer.id,
    total,
    isCapped: total === cap,
    workingNow,
    queue,
    current: {
      page,
      suggestions: suggestions.slice(0, SUGGESTIONS),
      question: prepareQuestion(page.issue.author, await findMissing(page)),
    },
  };
}

/** Posts the question, and sets the issue aside until the reporter answers. */
export async function askReporter(viewer: Viewer, number: number, comment: unknown): Promise<void> {
  requireMaintainer(viewer, "triage issues");
  const patch = issuePatchSchema.parse({ labels: { add: [NEEDS_INFO] } });
  await addComment(viewer, number, comment, (tx) => applyPatch(tx, viewer, number, patch));
}
