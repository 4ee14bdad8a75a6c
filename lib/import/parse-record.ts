import { z } from "zod";
import { maskSecrets } from "@/lib/analysis/secrets";
import { Refusal } from "@/lib/errors";
import { correctionsSchema } from "@/lib/facts/corrections";
import { CLOSE_REASONS, type CloseReason } from "@/lib/issues/close-reasons";
import { fixedInSchema, linkSchema } from "@/lib/issues/issue-patch";
import { commentSchema, reportSchema } from "@/lib/issues/post-fields";
import { labelNameSchema } from "@/lib/labels/labels";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import { oneLine } from "@/lib/text/schemas";
import { type Address, parseAddress } from "./address";
import { personSchema, toPerson } from "./parse-person";
import { fingerprint, MERGED_FIELDS } from "./snapshot";
import type { SourceComment, SourceIssue, SourceRecord } from "./source";

const GH_COMMENT_LIMIT = 100;
const REASONS: Record<string, CloseReason> = { not_planned: "wont-fix", duplicate: "duplicate" };

/** The REST API's names for what gh writes. */
const REST_NAMES = Object.entries({
  html_url: "url",
  user: "author",
  state_reason: "stateReason",
  created_at: "createdAt",
  updated_at: "updatedAt",
  closed_at: "closedAt",
});

function withGhNames(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const record: Record<string, unknown> = { ...value };
  for (const [rest, gh] of REST_NAMES) if (rest in record) record[gh] = record[rest] ?? record[gh] ?? null;
  return record;
}

/** GitHub counts length in characters, and allows longer names than Icebox does. */
function shortened(length: number): z.ZodType<string, string> {
  return z.string().transform((text) => maskSecrets(oneLine(text)).text.slice(0, length).toWellFormed().trim());
}

/** RFC 3339 allows a space for the T, and strftime writes an offset without its colon. */
function asIsoTime(text: string): string | null {
  return text.replace(" ", "T").replace(/([+-]\d\d)(\d\d)$/, "$1:$2") || null;
}

// gh writes the year 1 for a time that it does not have.
const timeSchema = z
  .preprocess(
    (text) => (typeof text === "string" ? asIsoTime(text) : text),
    z.iso.datetime({ offset: true, error: "not a time such as 2024-05-17T09:30:00Z" }).nullable(),
  )
  .optional()
  .transform((text) =>
    text && Date.parse(text) > 0 && Date.parse(text) < Date.UTC(9999, 0) ? Date.parse(text) : null,
  );

const commentRecordSchema = z.preprocess(
  withGhNames,
  z.object({
    id: z.union([z.number(), z.string().max(200)]).nullish(),
    url: z.string().nullish(),
    author: personSchema,
    body: commentSchema.nullish(),
    createdAt: timeSchema,
    updatedAt: timeSchema,
    minimizedReason: z.string().nullish(),
    hidden: z.boolean().optional(),
    isAddedReport: z.boolean().optional(),
    native: z.boolean().optional(),
  }),
);

const labelSchema = z.preprocess(
  (value) => (typeof value === "string" ? { name: value } : value),
  z.object({
    name: shortened(LIMITS.labelNameLength).pipe(labelNameSchema),
    color: z
      .string()
      .regex(/^#?[\da-f]{6}$/i)
      .transform((hex) => `#${hex.slice(-6).toLowerCase()}`)
      .optional()
      .catch(undefined),
    description: shortened(LIMITS.labelDescriptionLength).optional().catch(undefined),
  }),
);

const milestoneName = shortened(LIMITS.milestoneNameLength);

const printSchema = z.string().regex(/^[\w-]{12}$/);
const keySchema = z.string().regex(/^[^\p{Cc}\p{Cs}]+$/u);

const lastImportSchema = z.object({
  updatedAt: z.int().nullable(),
  fields: z.record(z.enum(MERGED_FIELDS).exclude(["confidential"]), printSchema),
  labels: z.array(keySchema),
  // Without a host, a login would be that of an account here.
  assignees: z.array(keySchema.includes("@")),
  comments: z.record(keySchema, z.tuple([printSchema, z.int().nullable()])),
});

const issueRecordSchema = z.object({
  number: z.coerce.number().int().min(1).max(999_999_999).nullish(),
  title: z.string("The title is missing.").pipe(shortened(LIMITS.titleLength)),
  body: reportSchema.nullish(),
  author: personSchema,
  state: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["open", "closed"], "The state is open or closed."))
    .nullish(),
  closed: z.boolean().nullish(),
  stateReason: z.string().toLowerCase().nullish(),
  labels: z.array(labelSchema).nullish(),
  assignees: z.array(personSchema).nullish(),
  milestone: z.union([milestoneName, z.object({ title: milestoneName }).transform(({ title }) => title)]).nullish(),
  comments: z.union([z.int32(), z.array(z.unknown())]).nullish(),
  locked: z.boolean().optional(),
  repository: z.object({ private: z.boolean().optional() }).optional().catch(undefined),
  createdAt: timeSchema,
  updatedAt: timeSchema,
  closedAt: timeSchema,
  // Only an export has the rest.
  confidential: z.boolean().optional(),
  closeReason: z.enum(CLOSE_REASONS).nullish(),
  duplicateOf: z.string().nullish().catch(null),
  fixedIn: fixedInSchema.nullish(),
  corrections: correctionsSchema.optional(),
  links: z.array(linkSchema).optional().catch(undefined),
  lastImport: lastImportSchema.optional().catch(undefined),
});

function toComment(
  comment: z.output<typeof commentRecordSchema>,
  { host }: Address,
  position: number = 0,
): SourceComment {
  const { id, url, createdAt, updatedAt } = comment;
  const [author, body] = [toPerson(comment.author, host), comment.body?.text ?? ""];
  // gh and the REST API give different ids, and the same address.
  const key = /#issuecomment-(\d{1,20})$/.exec(url ?? "")?.[1] ?? oneLine(String(id ?? ""));
  return {
    key: key || fingerprint([author.login, createdAt ?? body, position]),
    author,
    body,
    hidden: comment.hidden ?? /^(?:spam|abuse)$/i.test(comment.minimizedReason ?? ""),
    isAddedReport: comment.isAddedReport ?? false,
    native: comment.native ?? false,
    createdAt,
    updatedAt,
  };
}

function stateOf({
  state,
  closed,
  closedAt,
  stateReason,
  closeReason,
}: z.output<typeof issueRecordSchema>): SourceIssue["state"] {
  const isClosed = state ? state === "closed" : (closed ?? (closedAt === null ? undefined : true));
  if (isClosed === undefined) return undefined;
  return isClosed
    ? (closeReason ?? Object.entries(REASONS).find(([name]) => name === stateReason)?.[1] ?? "fixed")
    : "open";
}

function toIssue(value: unknown, address: Address): SourceIssue {
  const record = parseInput(issueRecordSchema, value);
  const { createdAt, updatedAt, closedAt, locked, fixedIn, corrections, links, lastImport } = record;
  const listed = Array.isArray(record.comments) ? record.comments : [];
  const { comments } = parseInput(z.object({ comments: z.array(commentRecordSchema) }), { comments: listed });
  return {
    address,
    number: record.number ?? address.number,
    title: record.title || "Untitled",
    body: record.body === null ? "" : record.body?.text,
    author: toPerson(record.author, address.host),
    state: stateOf(record),
    hasReason: record.stateReason !== undefined,
    labels: record.labels ?? undefined,
    assignees: record.assignees?.map((person) => toPerson(person, address.host)),
    milestone: record.milestone === "" ? null : record.milestone,
    comments: comments.map((comment, position) => toComment(comment, address, position)),
    commentCount: typeof record.comments === "number" ? record.comments : undefined,
    mayBeCut: comments.length === GH_COMMENT_LIMIT && record.confidential === undefined,
    // An export's "false" does not say that the whole world could read it.
    confidential: record.confidential || undefined,
    duplicateOf: parseAddress(record.duplicateOf ?? "")?.key,
    isPrivate: record.repository?.private,
    ...{ createdAt, updatedAt, closedAt, locked, fixedIn, corrections, links, lastImport },
  };
}

function addressOf(record: Record<string, unknown>, repositoryUrl: string | undefined): Address {
  const number = typeof record.number === "object" ? null : record.number;
  const url = record.url || record.issue_url || (repositoryUrl && `${repositoryUrl}/issues/${number}`);
  if (!url && typeof record.message === "string") {
    throw new Refusal("invalid", `It is an error from GitHub: ${record.message.slice(0, 200)}`);
  }
  if (!url) throw new Refusal("invalid", 'It has no url. Add "url" to the fields of --json, or pass --repo.');
  const address = typeof url === "string" && parseAddress(url);
  if (!address) throw new Refusal("invalid", "Its url is not the address of an issue.");
  return address;
}

/** `place` names the record in a fault. `repositoryUrl` stands in where it has no address. */
export function parseRecord(value: object, place: string, repositoryUrl?: string): SourceRecord {
  const record = withGhNames(value) as Record<string, unknown>;
  let named = place;
  try {
    const address = addressOf(record, repositoryUrl);
    named = `${place} (${address.url})`;
    if (address.isPullRequest || record.pull_request) return { type: "pull-request" };
    const isComment = !("title" in record) && ("issue_url" in record || String(record.url).includes("#issuecomment-"));
    if (!isComment) return { type: "issue", issue: toIssue(record, address) };
    return {
      type: "comment",
      address: address.key,
      comment: toComment(parseInput(commentRecordSchema, record), address),
    };
  } catch (error) {
    if (error instanceof Refusal) return { type: "fault", place: named, fault: error.message };
    throw error;
  }
}
