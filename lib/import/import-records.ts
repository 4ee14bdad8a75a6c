import { getTrackerState } from "@/lib/accounts/tracker";
import { onThread } from "@/lib/analysis-thread/on-thread";
import { runTask } from "@/lib/analysis-thread/tasks";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import type { DerivedIssue } from "@/lib/issues/derive-issue";
import { MEBIBYTE } from "@/lib/limits";
import { settings } from "@/lib/settings";
import { textsOf, withDefaults } from "./add-issues";
import { linkDuplicate } from "./link-duplicates";
import { markRegressions } from "./mark-regressions";
import { takenNumbers } from "./numbers";
import { findImported, type Imported, newsIn } from "./snapshot";
import type { LoneComment, SourceIssue, SourceRecord } from "./source";
import { Spool } from "./spool";
import { newTally, type Tally } from "./tally";
import { findAwaited, findWaiting, holdComments, inOrder } from "./waiting-comments";
import { type Batch, writeBatch } from "./write-batch";

/** On the embedded database, every page waits for the statement or transaction in hand. */
const BATCH_ISSUES = { embedded: 25, server: 100 };
const BATCH_TEXT = 2 * MEBIBYTE;
const BATCH_COMMENTS = 500;
const BATCHES_UNDER_WAY = 3;
/** A thread takes as long to start as these take to analyse. */
const ISSUES_WITHOUT_THREAD = 100;

export interface ImportOptions {
  /** Of the repositories whose records do not say. */
  visibility?: "public" | "private";
  onFault?: (place: string, fault: string) => void;
  onProgress?: (tally: Tally) => void;
}

interface Run extends ImportOptions {
  tally: Tally;
  analysed: number;
  batchSize: number;
  isPublicTracker: boolean;
  /** The issues that an earlier run brought. It may have been cut short before it marked regressions. */
  known: number[];
  /** How many comments an issue has by its record, where it has fewer so far. */
  expectedComments: Map<string, number>;
  /** The original of each duplicate, by address. */
  originals: Map<string, string>;
  /** When each issue of another Icebox was filed, by address. */
  filedAt: Map<string, number>;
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
      if (record.issue.duplicateOf) run.originals.set(record.issue.address.key, record.issue.duplicateOf);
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

/** Skipping the one issue would not do: the rest of its file has the same host, and so have its people. */
function refuseNamesake({ address, createdAt }: SourceIssue, imported: Imported | undefined, { filedAt }: Run): void {
  if (address.repo !== null || createdAt === null) return;
  if ((imported?.snapshot.createdAt ?? filedAt.get(address.key) ?? createdAt) !== createdAt) {
    throw new Refusal(
      "conflict",
      `Two trackers have an issue at ${address.url}. Export the second again with another ICEBOX_URL, and import that.`,
    );
  }
  filedAt.set(address.key, createdAt);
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
  const planned: Plan = { fresh: [], updates: [], awaited: new Map() };
  for (const given of issues.filter((issue) => !own.includes(issue))) {
    const { key, url } = given.address;
    const imported = known.get(key);
    refuseNamesake(given, imported, run);
    if (!imported && later && (taken.has(given.number) || claimed.has(given.number))) {
      await later.add(given);
      continue;
    }
    const awaited = waiting.get(key) ?? [];
    planned.awaited.set(key, awaited);
    const issue = { ...given, comments: inOrder([...awaited, ...given.comments]) };
    if (imported?.isDeleted) {
      run.tally.deletedHere++;
      continue;
    }
    if (imported) run.known.push(imported.issueNumber);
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
  run.analysed += fresh.length;
  // Analysis is most of an import's work. On a thread of its own, it overlaps reading and writing.
  const perform = fresh.length > 0 && run.analysed > ISSUES_WITHOUT_THREAD ? onThread : runTask;
  const derived = await perform("deriveIssues", fresh.map(textsOf));
  return {
    ...rest,
    fresh: fresh.map((given, at) => ({
      given,
      source: withDefaults(given, run.isPublicTracker),
      derived: derived[at] as DerivedIssue,
    })),
  };
}

/** One batch is read and another analysed while the database writes a third. They are written in order. */
async function importIssues(issues: AsyncIterable<SourceIssue>, run: Run, later?: Spool<SourceIssue>): Promise<void> {
  const claimed = new Set<number>();
  const writes: Promise<void>[] = [];
  try {
    for await (const batch of inBatches(issues, run.batchSize)) {
      if (writes.length === BATCHES_UNDER_WAY) await writes.shift();
      const ready = prepare(await plan(batch, run, claimed, later), run);
      const write = Promise.all([ready, writes.at(-1)]).then(async ([prepared]) => {
        await writeBatch(prepared, run.tally);
        run.onProgress?.(run.tally);
      });
      // Its failure is thrown where it is awaited.
      write.catch(() => {});
      writes.push(write);
    }
  } finally {
    await writes.at(-1);
  }
}

async function deliverWaitingComments(run: Run): Promise<void> {
  for (;;) {
    const awaited = await findWaiting(await findAwaited(run.batchSize));
    if (awaited.size === 0) return;
    const updates = [...awaited].map(([key, comments]): Batch["updates"][number] => [
      key,
      { comments: inOrder(comments) },
    ]);
    await writeBatch({ fresh: [], updates, awaited }, run.tally);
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
  const run: Run = {
    ...options,
    tally: newTally(),
    analysed: 0,
    batchSize: BATCH_ISSUES[settings().databaseUrl ? "server" : "embedded"],
    isPublicTracker: (await getTrackerState()).isPublic,
    known: [],
    expectedComments: new Map(),
    originals: new Map(),
    filedAt: new Map(),
  };
  // Those that need a new number go last, so that they take none that another could have kept.
  const later = new Spool<SourceIssue>();
  await importIssues(issuesIn(records, run), run, later);
  await importIssues(later.drain(), run);
  await deliverWaitingComments(run);
  for (const [duplicate, original] of run.originals) await linkDuplicate(duplicate, original);
  await markRegressions([...run.known, ...run.tally.touched]);
  run.tally.missingComments = await countMissingComments(run);
  return run.tally;
}
