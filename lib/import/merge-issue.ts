import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { insertRows } from "@/lib/db/insert-rows";
import { toJson } from "@/lib/db/json";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import type { IssueChange } from "@/lib/issues/changes";
import type { CloseReason } from "@/lib/issues/close-reasons";
import { rewriteReport } from "@/lib/issues/edit-report";
import { EDITED_ISSUE, type Editing } from "@/lib/issues/editing";
import { settle } from "@/lib/issues/settle";
import { unsafeLockIssue } from "@/lib/issues/visibility";
import { findOrCreateLabels, type LabelBadge } from "@/lib/labels/labels";
import { findOrCreateMilestone } from "@/lib/milestones/milestones";
import { mergeComments } from "./merge-comments";
import { resolvePeople } from "./people";
import {
  assigneeLogins,
  fieldPrint,
  type Imported,
  labelKeys,
  MERGED_FIELDS,
  PRECAUTION,
  type Snapshot,
  snapshotFor,
  type Update,
} from "./snapshot";
import type { SourceFields } from "./source";

interface Merge {
  tx: Transaction;
  issue: Editing["issue"];
  snapshot: Snapshot;
  news: Update;
  data: Prisma.IssueUncheckedUpdateInput;
  changes: IssueChange[];
}

export interface Merged {
  changed: boolean;
  comments: number;
  /** Something changed on both sides, and stays as it is here. */
  keptLocal: boolean;
}

/** Publishing cannot be undone, so an import lifts only its own precaution, and only if nobody has decided since. */
async function mayPublish({ tx, issue, snapshot }: Merge): Promise<boolean> {
  if (snapshot.fields.confidential !== PRECAUTION) return false;
  const change = { path: ["type"], equals: "confidential" };
  return (await tx.event.count({ where: { issueNumber: issue.number, change } })) === 0;
}

/** The fields that changed at the source alone, and whether any changed on both sides. */
async function takeFields(merge: Merge): Promise<[SourceFields, boolean]> {
  const { issue, snapshot, news } = merge;
  const here: SourceFields = {
    ...issue,
    body: issue.report.body,
    state: (issue.stateReason as CloseReason | null) ?? "open",
    milestone: issue.milestone?.name ?? null,
  };
  const taken: SourceFields = {};
  let conflict = false;
  for (const name of MERGED_FIELDS.filter((name) => news[name] !== undefined)) {
    const [ours, base, theirs] = [fieldPrint(name, here), snapshot.fields[name], fieldPrint(name, news)];
    const isUntouched =
      name === "confidential" && issue.confidential ? ours !== theirs && (await mayPublish(merge)) : ours === base;
    if (isUntouched && !(name === "state" && issue.duplicateOf !== null)) Object.assign(taken, { [name]: news[name] });
    else conflict ||= ours !== theirs;
    snapshot.fields[name] = theirs;
  }
  return [taken, conflict];
}

async function applyFields({ tx, issue, news, data, changes }: Merge, fields: SourceFields): Promise<void> {
  const { title = issue.title, body = issue.report.body, state, milestone, locked, confidential } = fields;
  if (fields.body !== undefined && issue.report.body !== "") {
    await tx.revision.createMany({
      data: { issueNumber: issue.number, editorId: issue.authorId, body: issue.report.body },
    });
  }
  if ((fields.title ?? fields.body) !== undefined) await rewriteReport(tx, issue.number, title, body);
  if (fields.title !== undefined) changes.push({ type: "renamed", from: issue.title, to: title });
  if (milestone !== undefined) {
    data.milestoneId = milestone === null ? null : (await findOrCreateMilestone(tx, milestone)).id;
    changes.push({ type: "milestoned", name: milestone });
  }
  if (state === "open") {
    Object.assign(data, { state, stateReason: null, closedAt: null });
    changes.push({ type: "reopened" });
  } else if (state) {
    Object.assign(data, { state: "closed", stateReason: state, closedAt: new Date(news.closedAt ?? Date.now()) });
    changes.push({ type: "closed", reason: state, duplicateOf: null });
  }
  Object.assign(data, { locked, confidential });
  if (locked !== undefined) changes.push({ type: "locked", locked });
  if (confidential !== undefined) changes.push({ type: "confidential", confidential });
}

async function removedHere({ tx, issue }: Merge, effect: "label" | "assign"): Promise<number[]> {
  return (await tx.removal.findMany({ where: { issueNumber: issue.number, effect } })).map(({ targetId }) => targetId);
}

async function mergeLabels(merge: Merge): Promise<void> {
  const { tx, issue, snapshot, news, data, changes } = merge;
  const keys = labelKeys(news);
  if (!keys || !news.labels) return;
  const here = issue.labels.map(({ label }) => label);
  const unwanted = [...here.map(({ id }) => id), ...(await removedHere(merge, "label"))];
  const fresh = news.labels.filter(({ name }) => !snapshot.labels.includes(name.toLowerCase()));
  const added = (await findOrCreateLabels(tx, fresh)).filter(({ id }) => !unwanted.includes(id));
  const removed = here.filter(({ key }) => snapshot.labels.includes(key) && !keys.includes(key));
  snapshot.labels = keys;
  if (added.length + removed.length === 0) return;
  data.labels = {
    deleteMany: { labelId: { in: removed.map(({ id }) => id) } },
    createMany: { data: added.map(({ id }) => ({ labelId: id })) },
  };
  const badge = ({ name, color }: LabelBadge): LabelBadge => ({ name, color });
  changes.push({ type: "labeled", added: added.map(badge), removed: removed.map(badge) });
}

async function mergeAssignees(merge: Merge): Promise<void> {
  const { tx, issue, snapshot, news, data, changes } = merge;
  if (!news.assignees) return;
  const before = snapshot.assignees.map((login) => ({ login, account: null }));
  const authorOf = await resolvePeople(tx, [...news.assignees, ...before]);
  const wanted = new Map(news.assignees.map(authorOf).map((user) => [user.id, user]));
  const earlier = before.map((person) => authorOf(person).id);
  const here = issue.assignments.map(({ user }) => user);
  const unwanted = [...earlier, ...here.map(({ id }) => id), ...(await removedHere(merge, "assign"))];
  const added = [...wanted.values()].filter(({ id }) => !unwanted.includes(id));
  const removed = here.filter(({ id }) => earlier.includes(id) && !wanted.has(id));
  snapshot.assignees = assigneeLogins(news) ?? [];
  if (added.length + removed.length === 0) return;
  data.assignments = {
    deleteMany: { userId: { in: removed.map(({ id }) => id) } },
    createMany: { data: added.map(({ id }) => ({ userId: id })) },
  };
  changes.push({
    type: "assigned",
    added: added.map(({ login }) => login),
    removed: removed.map(({ login }) => login),
  });
}

/** Brings the news to an issue that was imported before. The caller holds the tracker's lock. */
export async function mergeIssue(tx: Transaction, imported: Imported, news: Update): Promise<Merged> {
  const { address, issueNumber: number } = imported;
  const snapshot = snapshotFor(news, imported.snapshot);
  if (!(await unsafeLockIssue(tx, number))) return { changed: false, comments: 0, keptLocal: false };
  const issue = (await tx.issue.findUniqueOrThrow({ where: { number }, include: EDITED_ISSUE })) as Editing["issue"];
  const merge: Merge = { tx, issue, snapshot, news, data: {}, changes: [] };
  const [fields, conflict] = await takeFields(merge);
  await applyFields(merge, fields);
  await mergeLabels(merge);
  await mergeAssignees(merge);
  const authorOf = await resolvePeople(
    tx,
    news.comments.map(({ author }) => author),
  );
  const { added, edited, kept } = await mergeComments(tx, { ...imported, snapshot }, news.comments, authorOf);

  const isRewritten = (fields.title ?? fields.body) !== undefined || edited > 0;
  const changed = isRewritten || merge.changes.length + added.length > 0;
  if (changed) {
    const updatedAt = new Date(Math.max(+issue.updatedAt, news.updatedAt ?? 0, +(added.at(-1)?.createdAt ?? 0)));
    const data = { ...merge.data, updatedAt, commentCount: { increment: added.length } };
    await tx.issue.update({ where: { number }, data, select: { number: true } });
    const timeOf = ({ type }: IssueChange): unknown =>
      type === "closed" ? data.closedAt : type === "confidential" || !news.updatedAt ? new Date() : updatedAt;
    await insertRows(
      tx,
      "events",
      merge.changes.map((change) => ({ issueNumber: number, change, createdAt: timeOf(change) })),
    );
    await (isRewritten || added.some(({ analysis }) => analysis) ? refreshFacts(tx, number) : settle(tx, number));
  }
  if (news.updatedAt) Object.assign(snapshot, { updatedAt: news.updatedAt, lastImport: news.lastImport });
  await tx.importedIssue.updateMany({ where: { address }, data: { snapshot: toJson(snapshot) } });
  return { changed, comments: added.length, keptLocal: conflict || kept > 0 };
}
