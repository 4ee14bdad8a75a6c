import { rocmKey } from "@/lib/catalog/rocm-versions";
import { takeCommentIds } from "@/lib/comments/insert-comments";
import type { Transaction } from "@/lib/db/client";
import { insertRows } from "@/lib/db/insert-rows";
import type { DerivedIssue, IssueTexts } from "@/lib/issues/derive-issue";
import { insertIssues, type NewIssue } from "@/lib/issues/insert-issues";
import { findOrCreateLabels } from "@/lib/labels/labels";
import { findOrCreateMilestone } from "@/lib/milestones/milestones";
import { assignNumbers } from "./numbers";
import { resolvePeople } from "./people";
import {
  assigneeLogins,
  fieldPrint,
  fingerprint,
  labelKeys,
  MERGED_FIELDS,
  PRECAUTION,
  type Snapshot,
} from "./snapshot";
import type { SourceFields, SourceIssue } from "./source";

export interface ReadyIssue {
  given: SourceIssue;
  /** With defaults for what the record left out. */
  source: SourceIssue & Required<SourceFields>;
  derived: DerivedIssue;
}

export type AddedIssue = Pick<ReadyIssue, "given" | "source"> & NewIssue;

export function withDefaults(issue: SourceIssue, confidentialByDefault: boolean): ReadyIssue["source"] {
  const { body = "", state = "open", milestone = null, locked = false, confidential = confidentialByDefault } = issue;
  return { ...issue, body, state, milestone, locked, confidential };
}

export function textsOf({ title, body = "", corrections = {}, author: reporter, comments }: SourceIssue): IssueTexts {
  return {
    title,
    body,
    corrections,
    comments: comments.map(({ body, hidden, isAddedReport, author }) => ({
      body,
      hidden,
      isAddedReport,
      isByReporter: author.login === reporter.login,
    })),
  };
}

function snapshotOf({ given, source, comments }: AddedIssue): Snapshot {
  const fields = Object.fromEntries(MERGED_FIELDS.map((name) => [name, fieldPrint(name, source)]));
  if (source.confidential && given.confidential === undefined) fields.confidential = PRECAUTION;
  return {
    createdAt: source.createdAt,
    updatedAt: source.updatedAt,
    lastImport: source.lastImport,
    fields: fields as Snapshot["fields"],
    labels: labelKeys(source) ?? [],
    assignees: assigneeLogins(source) ?? [],
    comments: Object.fromEntries(
      source.comments.map(({ key, body, updatedAt }, at) => [
        key,
        [comments[at]?.id as number, fingerprint(body), updatedAt],
      ]),
    ),
  };
}

async function addLabels(tx: Transaction, issues: AddedIssue[]): Promise<void> {
  const named = issues.flatMap(({ source }) => source.labels ?? []);
  const labels = await findOrCreateLabels(tx, [
    ...new Map(named.reverse().map((label) => [label.name.toLowerCase(), label])).values(),
  ]);
  const ids = new Map(labels.map(({ id, name }) => [name.toLowerCase(), id]));
  const rows = issues.flatMap(({ source, issue }) =>
    (labelKeys(source) ?? []).map((key) => ({ issueNumber: issue.number, labelId: ids.get(key) })),
  );
  await insertRows(tx, "issue_labels", rows);
}

/** Writes issues that are new to the tracker. The caller holds the tracker's lock. */
export async function addIssues(tx: Transaction, ready: ReadyIssue[]): Promise<AddedIssue[]> {
  const sources = ready.map(({ source }) => source);
  const numbers = await assignNumbers(
    tx,
    sources.map(({ number }) => number),
  );
  const comments = sources.flatMap((source) => source.comments);
  const people = [...sources, ...comments].map(({ author }) => author);
  const authorOf = await resolvePeople(tx, [...people, ...sources.flatMap(({ assignees }) => assignees ?? [])]);
  const commentIds = (await takeCommentIds(tx, comments.length)).reverse();
  const milestones = new Map<string | null, number>();
  for (const name of new Set(sources.map(({ milestone }) => milestone))) {
    if (name) milestones.set(name, (await findOrCreateMilestone(tx, name)).id);
  }

  const issues = ready.map(({ given, source, derived }, at): AddedIssue => {
    const { address, state, fixedIn } = source;
    const created =
      source.createdAt ?? source.comments[0]?.createdAt ?? source.closedAt ?? source.updatedAt ?? Date.now();
    const updated = Math.max(
      created,
      source.updatedAt ?? 0,
      source.closedAt ?? 0,
      source.comments.at(-1)?.createdAt ?? 0,
    );
    return {
      given,
      source,
      derived,
      issue: {
        number: numbers[at] as number,
        authorId: authorOf(source.author).id,
        state: state === "open" ? "open" : "closed",
        stateReason: state === "open" ? null : state,
        confidential: source.confidential,
        locked: source.locked,
        milestoneId: milestones.get(source.milestone) ?? null,
        createdAt: new Date(created),
        updatedAt: new Date(updated),
        closedAt: state === "open" ? null : new Date(source.closedAt ?? updated),
        fixedInRocm: fixedIn?.rocm,
        fixedInRocmKey: fixedIn?.rocm ? rocmKey(fixedIn.rocm) : null,
        fixedInLlvm: fixedIn?.llvm,
        fixedInCommit: fixedIn?.commit,
        sourceRepo: address.repo,
        sourceNumber: address.number,
      },
      report: { sourceUrl: address.url, links: source.links ?? [] },
      comments: source.comments.map(({ author, createdAt, native }) => ({
        id: commentIds.pop() as number,
        authorId: authorOf(author).id,
        createdAt: new Date(createdAt ?? created),
        imported: !native,
      })),
    };
  });

  await insertIssues(tx, issues);
  await addLabels(tx, issues);
  await insertRows(
    tx,
    "assignments",
    issues.flatMap(({ source, issue }) =>
      [...new Set(source.assignees?.map((person) => authorOf(person).id))].map((userId) => ({
        issueNumber: issue.number,
        userId,
      })),
    ),
  );
  await insertRows(
    tx,
    "events",
    issues.flatMap(({ issue: { number, stateReason: reason, closedAt } }) =>
      reason ? { issueNumber: number, change: { type: "closed", reason, duplicateOf: null }, createdAt: closedAt } : [],
    ),
  );
  await insertRows(
    tx,
    "imported_issues",
    issues.map((added) => ({
      address: added.source.address.key,
      issueNumber: added.issue.number,
      snapshot: snapshotOf(added),
    })),
  );
  return issues;
}
