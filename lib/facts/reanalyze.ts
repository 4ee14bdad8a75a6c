import { ANALYZER_VERSION } from "@/lib/analysis/version";
import { readAttachment } from "@/lib/attachments/read-attachment";
import { rereadComment } from "@/lib/comments/read-comment";
import { db } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { withoutNotifying } from "@/lib/notifications/record-activity";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { analyzeReport } from "./readings";
import { refreshFacts } from "./refresh-facts";

const BATCH = { issues: 100, attachments: 5 };

async function reanalyzeIssue(number: number): Promise<void> {
  await db().$transaction(async (tx) => {
    if (!(await unsafeLockIssue(tx, number))) return;
    const { title, report, comments } = await tx.issue.findUniqueOrThrow({
      where: { number },
      select: {
        title: true,
        report: { select: { body: true } },
        comments: { select: { id: true, issueNumber: true, authorId: true, body: true, hidden: true } },
      },
    });
    await tx.report.updateMany({
      where: { issueNumber: number },
      data: { analysis: toJson(analyzeReport(title, report?.body ?? "")), analyzerVersion: ANALYZER_VERSION },
    });
    for (const comment of comments) await rereadComment(tx, comment);
    await refreshFacts(tx, number);
    await afterIssueChange(tx, null, number);
  });
}

/** Reads again a batch of what an older analyzer read, newest first, and says how much that was. */
export async function reanalyzeSome(): Promise<number> {
  const outdated = { analyzerVersion: { lt: ANALYZER_VERSION } };
  const reports = await db().report.findMany({
    where: outdated,
    select: { issueNumber: true },
    orderBy: { issueNumber: "desc" },
    take: BATCH.issues,
  });
  for (const { issueNumber } of reports) await withoutNotifying(() => reanalyzeIssue(issueNumber));
  const attachments = await db().attachment.findMany({
    where: { ...outdated, sha256: { not: null } },
    select: { id: true },
    orderBy: { id: "desc" },
    take: BATCH.attachments,
  });
  for (const { id } of attachments) await withoutNotifying(() => readAttachment(id));
  return reports.length + attachments.length;
}
