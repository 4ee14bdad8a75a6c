import { z } from "zod";
import { ROLES } from "@/lib/accounts/actor";
import { FAILURE_KINDS, type Facts, OPT_LEVELS, SYMPTOMS } from "@/lib/analysis/types";
import { ERROR_STATUS } from "@/lib/errors";
import { CLOSE_REASONS } from "@/lib/issues/close-reasons";
import { REASONS } from "@/lib/notifications/reasons";
import type { Observation } from "@/lib/sightings/observations";

// What calls answer with. Requests never run these: a test holds real answers against them.

const int = z.int();
const text = z.string();
const flag = z.boolean();
const time = z.iso.datetime();
const texts = z.array(text);
const orNone = text.nullable();
const state = z.enum(["open", "closed"]);
const stateReason = z.enum(CLOSE_REASONS).nullable();
const fixedIn = z.object({ rocm: orNone, llvm: orNone, commit: orNone }).nullable();
const span = z.object({ start: int, end: int });
const masked = texts.describe("The kinds of secret that were masked before it was stored");

export function listOf(item: z.ZodType): z.ZodObject {
  return z.object({ items: z.array(item), next: orNone.describe("The cursor of the next page") });
}

const facts = z.object({
  symptom: z.enum(SYMPTOMS).nullable(),
  kind: z.enum(FAILURE_KINDS).nullable(),
  message: orNone,
  targets: texts,
  rocmVersion: orNone,
  llvmMajor: int.nullable(),
  pass: orNone,
  function: orNone,
  tool: orNone,
  optLevel: z.enum(OPT_LEVELS).nullable(),
  topFrame: orNone,
}) satisfies z.ZodType<Facts>;

const observation = z.object({
  outcome: z.enum(["fails", "works"]),
  target: orNone,
  ...facts.pick({ rocmVersion: true, llvmMajor: true, optLevel: true }).shape,
}) satisfies z.ZodType<Observation>;

const evidence = z.object({ span, line: int, excerpt: text, source: text });

const crash = facts.pick({ kind: true, message: true, pass: true, function: true, tool: true, topFrame: true }).extend({
  site: orNone,
  subject: orNone,
  isEcho: flag,
  earlierError: orNone,
  span,
  frames: z.array(z.object({ name: orNone, location: orNone, role: z.enum(["top", "frame", "noise"]) })),
});

const issueLink = z.object({ number: int, title: text, stateReason });

const resolution = issueLink.extend({ state, fixedIn, duplicateOf: int.nullable(), confidential: flag });

const issue = resolution.extend({
  url: text,
  body: text,
  revision: int,
  regressionOf: int.nullable(),
  labels: texts,
  locked: flag,
  links: texts,
  facts,
  author: text,
  assignees: texts,
  milestone: orNone,
  commentCount: int,
  createdAt: time,
  updatedAt: time,
  closedAt: time.nullable(),
});

const comment = z.object({ id: int, author: text, body: text, revision: int, hidden: flag, createdAt: time });

const fix = z
  .object({
    type: z.enum(["has-fix", "lacks-fix", "unknown"]),
    fixedIn: text,
    version: text.optional(),
    moveTo: text.optional(),
  })
  .nullable()
  .describe("Whether the reported compiler has the fix");

const suggestion = resolution.extend({ match: z.enum(["same-crash", "similar"]), isClose: flag, reasons: texts, fix });

const release = z
  .object({
    version: text,
    date: orNone,
    llvmMajor: int.nullable(),
    isPreview: flag,
    key: int.describe("The version as a number that sorts"),
  })
  .nullable();
const targetGroups = z.array(
  z.object({ target: orNone, total: int, issues: z.array(issueLink.extend({ fixedInRocm: orNone })) }),
);
const actor = z.object({ id: int, login: text, role: z.enum(ROLES) });
const limits = z.object({ readOnly: flag, expiresAt: time.nullable() });
const credential = limits.extend({
  id: int,
  kind: z.enum(["session", "token"]),
  name: text,
  createdAt: time,
  isCurrent: flag,
});
const reason = z.enum(Object.keys(REASONS));

const tally = z.object({ name: text, count: int, query: text.describe("Finds the issues that were counted") });
const tallies = z.array(tally);

export const ANSWERS = {
  error: z.object({ error: z.object({ code: z.enum([...Object.keys(ERROR_STATUS), "internal"]), message: text }) }),
  health: z.object({ status: z.literal("ok") }),
  link: z.object({ url: text.describe("It works once, and is shown only here") }),
  analysis: facts.extend({
    targetFeatures: texts,
    cudaVersion: orNone,
    frameworks: z.array(z.object({ name: text, version: text })),
    compilerCommit: orNone,
    command: orNone,
    flags: texts,
    crashes: z.array(crash),
    evidence: z.record(text, evidence),
    conflicts: z.array(z.object({ fact: text, value: text, evidence })),
    signature: orNone,
    sightings: z.array(observation),
  }),
  issue,
  savedIssue: issue.extend({ masked }),
  issueLink,
  suggestion,
  crashReport: z.object({ isNew: flag, issue, fix, masked }),
  comment,
  savedComment: comment.extend({ masked }),
  event: z.object({
    id: int,
    actor: text,
    byRule: flag,
    createdAt: time,
    change: z.looseObject({ type: text }).describe("Its other fields depend on its type"),
  }),
  edit: z.object({ id: int, editor: text, createdAt: time, hunks: z.array(texts).describe("Lines of a unified diff") }),
  sighting: observation.extend({
    id: int,
    source: text,
    author: text,
    issue: int,
    commentId: int.nullable(),
    attachmentId: int.nullable(),
    runId: int.nullable(),
    resultId: int.nullable(),
    private: flag,
    dismissed: flag,
    ofOtherFailure: flag.describe("Its text shows another failure than the issue's"),
  }),
  attachment: z.object({
    id: int,
    name: text,
    size: int,
    sha256: text,
    mediaType: text,
    private: flag,
    issueNumber: int.nullable(),
    commentId: int.nullable(),
    uploader: text,
    url: text.describe("A GET of it returns the bytes"),
    secrets: texts.describe("The kinds of secret found in it. Finding one makes it private"),
    cutShort: orNone.describe("Why some of it was not read"),
    canManage: flag,
    canRun: flag,
  }),
  explorer: z.object({ link: z.object({ url: text, warning: orNone }).nullable() }),
  bulk: z.object({ done: int, queued: int.describe("Left to the background") }),
  triage: z.object({
    total: int,
    isCapped: flag,
    queue: z.array(issueLink),
    current: z.object({ number: int, suggestions: z.array(suggestion), question: text }).nullable(),
  }),
  facets: z.object({ values: z.record(text, z.array(z.object({ value: text, count: int }))), isCapped: flag }),
  values: listOf(z.object({ value: text, note: text.optional() })).extend({ term: text.optional() }),
  label: z.object({ id: int, name: text, color: text, description: text }),
  milestone: z.object({ id: int, name: text, description: text, open: int, closed: int }),
  rule: z.object({
    id: int,
    name: text,
    query: text,
    effect: text,
    target: text,
    label: z.object({ name: text, color: text }).nullable(),
    problem: orNone.describe("Why it does nothing at present"),
  }),
  savedSearch: z.object({ id: int, name: text, query: text, following: flag }),
  following: z.object({ reason: reason.nullable(), latestUnread: int.nullable() }),
  notification: issueLink.extend({
    activityId: int,
    confidential: flag,
    reason,
    source: orNone,
    unread: flag,
    what: text,
    path: text,
    happenedAt: time,
  }),
  releaseSummary: z.object({ version: text, release, broken: int, open: int, fixed: int }),
  release: z.object({ version: text, release, broken: targetGroups, fixed: targetGroups }),
  overview: z.object({
    targets: z.array(tally.extend({ releases: tallies })),
    passes: tallies,
    signatures: tallies,
    months: z.array(z.object({ name: text, opened: tally, closed: tally })),
  }),
  family: z.object({ name: text, targets: z.array(tally.extend({ products: texts })) }),
  target: z.object({ id: text, family: orNone, products: texts, query: text, releases: tallies, passes: tallies }),
  counts: z.object({ open: int, closed: int, cap: int.nullable().describe("A count that equals it is a lower bound") }),
  signatureLink: z.object({ id: text, name: text }),
  signature: z.object({
    id: text,
    name: text,
    isSpecific: flag,
    firstSeen: time,
    lastSeen: time,
    targets: texts,
    rocmVersions: texts,
    llvmMajors: z.array(int),
  }),
  me: actor.extend({
    limits: limits.nullable(),
    mail: z.object({ canSend: flag, confirmed: orNone, awaited: orNone }),
    followedLabels: z.array(int),
  }),
  credential,
  newToken: credential.extend({ token: text.describe("It is shown only here") }),
  person: actor.extend({ disabledAt: time.nullable(), createdAt: time }),
  invitation: z.object({ id: int, role: z.enum(ROLES), note: text, expiresAt: time }),
  tracker: z.object({ isSetUp: flag, isPublic: flag }),
  push: z.object({ mentioned: int, closed: int }),
} satisfies Record<string, z.ZodType>;
