import { hash } from "node:crypto";
import type { Transaction } from "@/lib/db/client";
import type { LastImport, SourceComment, SourceFields, SourceIssue } from "./source";

export const MERGED_FIELDS = ["title", "body", "state", "milestone", "locked", "confidential"] as const;

export type KnownComment = [id: number, fingerprint: string, updatedAt: number | null];

/**
 * What an original held when it was last imported. A field that differs from it at the source has changed
 * there, and one that differs from it here was edited here.
 */
export interface Snapshot {
  /** Tells apart the issues of two trackers that had one address. */
  createdAt?: number | null;
  updatedAt: number | null;
  /** Fingerprints, so that purged text leaves nothing behind. */
  fields: Record<keyof SourceFields, string>;
  labels: string[];
  assignees: string[];
  comments: Record<string, KnownComment>;
  /** Fingerprints of the addresses of the files that were fetched. */
  files?: string[];
  /** Set while the rest tells of an export, whose record holds the edits of the tracker that wrote it. */
  lastImport?: LastImport;
}

/** Stands for `confidential` where the import hid an issue only because nobody said if its repository is public. */
export const PRECAUTION = "precaution";

export interface Imported {
  address: string;
  issueNumber: number;
  snapshot: Snapshot;
  isDeleted: boolean;
}

/** All or part of what an original holds now. */
export type Update = Partial<SourceIssue> & { comments: SourceComment[] };

export function fingerprint(value: unknown): string {
  return hash("sha256", JSON.stringify(value), "base64url").slice(0, 12);
}

export function fieldPrint(name: keyof SourceFields, fields: SourceFields): string {
  return fingerprint(name === "milestone" ? (fields.milestone?.toLowerCase() ?? null) : fields[name]);
}

export function labelKeys({ labels }: Update): string[] | undefined {
  return labels && [...new Set(labels.map(({ name }) => name.toLowerCase()))].sort();
}

export function assigneeLogins({ assignees }: Update): string[] | undefined {
  return assignees && [...new Set(assignees.map(({ login }) => login))].sort();
}

export function knownComment({ comments }: Snapshot, { key }: SourceComment): KnownComment | undefined {
  return Object.hasOwn(comments, key) ? comments[key] : undefined;
}

export function lastImportOf({ lastImport, updatedAt, fields, labels, assignees, comments }: Snapshot): LastImport {
  const { confidential: _, ...rest } = fields;
  const prints = Object.entries(comments).map(([key, [, ...print]]) => [key, print]);
  return lastImport ?? { updatedAt, fields: rest, labels, assignees, comments: Object.fromEntries(prints) };
}

/** What to compare an update with. Against an export, the original would seem to have undone every edit. */
export function snapshotFor(update: Update, snapshot: Snapshot): Snapshot {
  const { lastImport, ...rest } = snapshot;
  if (!lastImport || update.lastImport) return snapshot;
  // A comment that was deleted before the export has no id here.
  const comments = Object.entries(lastImport.comments).map(([key, print]) => [
    key,
    [rest.comments[key]?.[0] ?? 0, ...print],
  ]);
  return {
    ...rest,
    ...lastImport,
    fields: { ...rest.fields, ...lastImport.fields },
    comments: { ...rest.comments, ...Object.fromEntries(comments) },
  };
}

/** Leaves out what the snapshot knows. An old file must not undo a newer one, so it can only add comments. */
export function newsIn(update: Update, stored: Snapshot): Update | null {
  const snapshot = snapshotFor(update, stored);
  // An export's own time may be that of a local edit, so beside the original it counts by when it last read that.
  const asOf = (stored.lastImport ? update : (update.lastImport ?? update)).updatedAt;
  const isOld = (asOf ?? Number.POSITIVE_INFINITY) < (snapshot.updatedAt ?? 0);
  const comments = update.comments.filter((comment) => {
    const known = knownComment(snapshot, comment);
    const isOldComment = comment.updatedAt && known?.[2] ? comment.updatedAt < known[2] : isOld;
    return !known || (!isOldComment && known[1] !== fingerprint(comment.body));
  });
  const news: Partial<SourceIssue> = {};
  for (const name of MERGED_FIELDS) {
    if (isOld && name !== "confidential") continue;
    if (update[name] !== undefined && fieldPrint(name, update) !== snapshot.fields[name])
      Object.assign(news, { [name]: update[name] });
  }
  if (news.state === "fixed" && !update.hasReason && snapshot.fields.state !== fingerprint("open")) delete news.state;
  const differs = (now: string[] | undefined, then: string[]): boolean =>
    !isOld && now !== undefined && fingerprint(now) !== fingerprint(then);
  if (differs(labelKeys(update), snapshot.labels)) news.labels = update.labels;
  if (differs(assigneeLogins(update), snapshot.assignees)) news.assignees = update.assignees;
  const isNewer = (update.updatedAt ?? 0) > (snapshot.updatedAt ?? 0);
  if (!isNewer && comments.length === 0 && Object.keys(news).length === 0) return null;
  const { closedAt, lastImport } = update;
  return { ...news, comments, closedAt, lastImport, updatedAt: isOld ? null : update.updatedAt };
}

export async function findImported(tx: Transaction, addresses: string[]): Promise<Map<string, Imported>> {
  const rows = await tx.$queryRaw<Imported[]>`
    SELECT address, issue_number AS "issueNumber", snapshot,
      (SELECT 1 FROM issues WHERE number = issue_number) IS NULL AS "isDeleted"
    FROM imported_issues WHERE address = ANY(${addresses}::text[])`;
  return new Map(rows.map((row) => [row.address, row]));
}
