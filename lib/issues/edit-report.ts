import { requireOwnerOrMaintainer } from "@/lib/accounts/actor";
import type { FactName, Facts } from "@/lib/analysis/types";
import type { Transaction } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import type { Corrections } from "@/lib/facts/corrections";
import { FACT_NAMES, factText } from "@/lib/facts/fact-names";
import { factsFromColumns } from "@/lib/facts/fact-rows";
import { analyzeReport } from "@/lib/facts/readings";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { updateMentions } from "@/lib/notifications/mentions";
import { indexTexts } from "@/lib/search/index-texts";
import { returnToTriage } from "@/lib/triage/return-to-triage";
import { recordBackReferences } from "./back-references";
import type { Edit } from "./editing";
import { refuseStaleEdit } from "./stale-edit";

/** Stores and reads a report's new text. The caller refreshes the facts. */
export async function rewriteReport(tx: Transaction, number: number, title: string, body: string): Promise<void> {
  await tx.report.updateMany({
    where: { issueNumber: number },
    data: { body, revision: { increment: 1 }, analysis: toJson(analyzeReport(title, body)) },
  });
  await tx.searchText.deleteMany({ where: { issueNumber: number, field: { in: ["title", "body"] } } });
  await indexTexts(tx, number, { title, body });
  // What is derived from the title is rebuilt from the stored one.
  await tx.issue.updateMany({ where: { number }, data: { title } });
}

export const editText: Edit = async ({ tx, actor, issue, patch }) => {
  const { number, report } = issue;
  const title = patch.title?.text ?? issue.title;
  const body = patch.body?.text ?? report.body;
  if (title === issue.title && body === report.body) return null;
  requireOwnerOrMaintainer(actor, issue.authorId, "edit an issue");
  refuseStaleEdit("report", patch.revision, report.revision);

  if (body !== report.body) {
    await tx.revision.createMany({ data: { issueNumber: number, editorId: actor.id, body: report.body } });
    // In imported text, "#12" and "@name" are not this tracker's.
    if (report.sourceUrl === null) {
      await updateMentions(tx, actor, number, { commentId: null, body });
      await recordBackReferences(tx, actor, number, body);
    }
    await returnToTriage(tx, actor, issue);
  }
  await rewriteReport(tx, number, title, body);
  await refreshFacts(tx, number);
  return { data: { title }, changes: title === issue.title ? [] : [{ type: "renamed", from: issue.title, to: title }] };
};

export const editFacts: Edit = async ({ tx, actor, issue, patch: { facts = {}, resetFacts = [] } }) => {
  const before = factsFromColumns({ ...issue, ...issue.report });
  const corrections = { ...(issue.report.corrections as Corrections) };
  const corrected = FACT_NAMES.filter(
    (name) => facts[name] !== undefined && factText(facts[name]) !== factText(before[name]),
  );
  const reset = resetFacts.filter((name) => name in corrections);
  if (corrected.length + reset.length === 0) return null;
  requireOwnerOrMaintainer(actor, issue.authorId, "correct an issue's facts");

  for (const name of reset) delete corrections[name];
  for (const name of corrected) Object.assign(corrections, { [name]: facts[name] });
  const { analysis } = await tx.report.update({
    where: { issueNumber: issue.number },
    data: { corrections: toJson(corrections) },
    select: { analysis: true },
  });
  const after = await refreshFacts(tx, issue.number);
  const quote = (fact: FactName, facts: Facts, typed: object): string | null => {
    const text = factText(facts[fact]);
    // The timeline would outlive a file or a comment that is made private, hidden or deleted.
    return fact in typed || ["", factText((analysis as unknown as Facts)[fact])].includes(text) ? text : null;
  };
  return {
    data: {},
    changes: [...new Set([...corrected, ...reset])]
      .filter((fact) => factText(before[fact]) !== factText(after[fact]))
      .map((fact) => ({
        type: "corrected",
        fact,
        from: quote(fact, before, issue.report.corrections as Corrections),
        to: quote(fact, after, corrections),
      })),
  };
};
