import { setImmediate } from "node:timers/promises";
import { getTrackerState } from "@/lib/accounts/tracker";
import { db } from "@/lib/db/client";
import { MEBIBYTE } from "@/lib/limits";
import { settings } from "@/lib/settings";
import { prepareIssue } from "./add-issues";
import { takenNumbers } from "./numbers";
import { findImported, newsIn } from "./snapshot";
import type { LoneComment, SourceIssue, SourceRecord } from "./source";
import { Spool } from "./spool";
import { newTally, type Tally } from "./tally";
import { findAwaited, findWaiting, holdComments, inOrder } from "./waiting-comments";
import { type Batch, writeBatch } from "./write-batch";

/** On the embedded database, every page waits for the statement or transaction in hand. */
const BATCH_ISSUES = { embedded: 25, server: 100 };
const BATCH_TEXT = 2 * MEBIBYTE;
const BATCH_COMMENTS = 500;

export interface ImportOptions {
  /** Of the repositories whose records do not say. */
  visibility?: "public" | "private";
  onFault?: (place: string, fault: string) => void;
  onProgress?: (tally: Tally) => void;
}

interface Run extends ImportOptions {
  tally: Tally;
  batchSize: number;
  isPublicTracker: boolean;
  hasFixes: boolean;
  /** How many comments an issue has by its record, where it has fewer so far. */
  expectedComments: Map<string, number>;
}

type Plan = Omit<Batch, "fresh"> & { fresh: SourceIssue[] };

/** Only a repository that is known to be public makes an issue less secret than it was. */
function withConfidentiality(issue: SourceIssue, { visibility, isPublicTracker }: Run): SourceIssue {
  const isPrivate = issue.isPrivate ?? (visibility && visibility === "private");
  if (issue.confidential || isPrivate === undefined || (isPrivate && !isPublicTracker)) return issue;
  return { ...issue, confidential: isPrivate };
}

async function* issuesIn(records: AsyncIterable<SourceRecord>, run: Run): AsyncGenerator<SourceIssue> {
  const comments: LoneComment[] = [];
  for await (const record of records) {
    if (record.type === "comment") comments.push(record);
    if (comments.length >= (record.type === "issue" ? 1 : BATCH_COMMENTS)) await holdComments(comments.splice(0));
    if (record.type === "pull-request") run.tally.pullRequests++;
    if (record.type === "fault") {
      run.tally.faults++;
      run.onFault?.(record.place, record.fault);
    }
    if (record.type === "issue") {
      run.tally.read++;
      yield withConfidentiality(record.issue, run);
    }
  }
  if (comments.length > 0) await holdComments(comments);
}

async function* inBatches(issues: AsyncIterable<SourceIssue>, size: number): AsyncGenerator<SourceIssue[]> {
  const batch: SourceIssue[] = [];
  let length = 0;
  for await (const issue of issues) {
    length += issue.comments.reduce((sum, { body }) => sum + body.length, issue.body?.length ?? 0);
    if (batch.push(issue) < size && length < BATCH_TEXT) continue;
    yield batch.splice(0);
    length = 0;
  }
  if (batch.length > 0) yield batch;
}

/** An export of this very tracker holds issues that were never imported, and are not new either. */
async function filedHere(issues: SourceIssue[]): Promise<SourceIssue[]> {
  const native = issues.filter(({ address }) => address.repo === null);
  if (native.length === 0) return [];
  const where = { number: { in: native.map(({ number }) => number) }, sourceNumber: null };
  const rows = await db().issue.findMany({ where, select: { number: true, createdAt: true } });
  return native.filter((issue) =>
    rows.some((row) => row.number === issue.number && +row.createdAt === issue.createdAt),
  );
}

/** Sorts a batch into what is new and what has changed. An issue whose number is taken goes to `later`. */
async function plan(issues: SourceIssue[], run: Run, claimed: Set<number>, later?: Spool<SourceIssue>): Promise<Plan> {
  const addresses = issues.map(({ address }) => address.key);
  const known = await findImported(db(), addresses);
  const waiting = await findWaiting(addresses);
  const taken = await takenNumbers(
    db(),
    issues.map(({ number }) => number),
  );
  const own = await filedHere(issues);
  const planned: Plan = { fresh: [], updates: [], awaited: [] };
  for (const given of issues.filter((issue) => !own.includes(issue))) {
    const { key, url } = given.address;
    const imported = known.get(key);
    if (!imported && later && (taken.has(given.number) || claimed.has(given.number))) {
      await later.add(given);
      continue;
    }
    const issue = { ...given, comments: inOrder([...(waiting.get(key) ?? []), ...given.comments]) };
    if (waiting.has(key)) planned.awaited.push(key);
    if (imported?.isDeleted) {
      run.tally.deletedHere++;
      continue;
    }
    const commentsHeld = Math.max(issue.comments.length, Object.keys(imported?.snapshot.comments ?? {}).length);
    if (issue.mayBeCut && commentsHeld === given.comments.length) run.tally.cut.push(url);
    if ((issue.commentCount ?? 0) > commentsHeld) run.expectedComments.set(key, issue.commentCount ?? 0);
    if (!imported) {
      claimed.add(issue.number);
      planned.fresh.push(issue);
    } else if (newsIn(issue, imported.snapshot)) planned.updates.push([key, issue]);
  }
  return planned;
}

async function prepare({ fresh, ...rest }: Plan, run: Run): Promise<Batch> {
  const batch: Batch = { ...rest, fresh: [] };
  for (const issue of fresh) {
    batch.fresh.push(prepareIssue(issue, run.isPublicTracker));
    // Lets the batch ahead send its next statement.
    await setImmediate();
  }
  return batch;
}

/** Each batch is analysed while the database writes the one before it. */
async function importIssues(issues: AsyncIterable<SourceIssue>, run: Run, later?: Spool<SourceIssue>): Promise<void> {
  const claimed = new Set<number>();
  let ready: Batch | undefined;
  let writing: Promise<void> | undefined;
  try {
    for await (const batch of inBatches(issues, run.batchSize)) {
      await writing;
      run.onProgress?.(run.tally);
      const planned = await plan(batch, run, claimed, later);
      writing = ready && writeBatch(ready, run.tally, run.hasFixes);
      // Its failure is thrown where it is awaited.
      writing?.catch(() => {});
      ready = await prepare(planned, run);
    }
  } finally {
    await writing;
  }
  if (ready) await writeBatch(ready, run.tally, run.hasFixes);
}

async function deliverWaitingComments(run: Run): Promise<void> {
  for (let awaited = await findAwaited(run.batchSize); awaited.length > 0; awaited = await findAwaited(run.batchSize)) {
    const updates = [...(await findWaiting(awaited))].map(([key, comments]): Batch["updates"][number] => [
      key,
      { comments: inOrder(comments) },
    ]);
    await writeBatch({ fresh: [], updates, awaited }, run.tally, run.hasFixes);
    run.onProgress?.(run.tally);
  }
}

async function countMissingComments({ expectedComments: expected }: Run): Promise<number> {
  const [{ missing }] = await db().$queryRaw<[{ missing: number }]>`
    SELECT coalesce(sum(greatest(0, count - (SELECT count(*) FROM jsonb_object_keys(snapshot->'comments')))), 0)::int AS missing
    FROM unnest(${[...expected.keys()]}::text[], ${[...expected.values()]}::int[]) AS t (address, count)
      JOIN imported_issues USING (address)`;
  return missing;
}

/** For whoever can reach the database, so it takes no actor. */
export async function unsafeImportRecords(
  records: AsyncIterable<SourceRecord>,
  options: ImportOptions = {},
): Promise<Tally> {
  const fix = await db().issue.findFirst({
    where: { OR: [{ fixedInRocm: { not: null } }, { fixedInLlvm: { not: null } }] },
  });
  const run: Run = {
    ...options,
    tally: newTally(),
    batchSize: BATCH_ISSUES[settings().databaseUrl ? "server" : "embedded"],
    isPublicTracker: (await getTrackerState()).isPublic,
    hasFixes: fix !== null,
    expectedComments: new Map(),
  };
  // Those that need a new number go last, so that they take none that another could have kept.
  const later = new Spool<SourceIssue>();
  await importIssues(issuesIn(records, run), run, later);
  await importIssues(later.drain(), run);
  await deliverWaitingComments(run);
  run.tally.missingComments = await countMissingComments(run);
  return run.tally;
}
