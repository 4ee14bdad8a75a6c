import { z } from "zod";
import { newTokenSchema } from "@/lib/accounts/credentials";
import { invitationSchema } from "@/lib/accounts/links";
import { personChangeSchema } from "@/lib/accounts/people";
import { attachmentChangeSchema } from "@/lib/attachments/change-attachment";
import { uploadSchema } from "@/lib/attachments/upload-attachment";
import { newCommentSchema } from "@/lib/comments/add-comment";
import { commentEditSchema } from "@/lib/comments/change-comment";
import { pushSchema } from "@/lib/commits/record-push";
import { crashReportSchema } from "@/lib/crash-reports/report-crash";
import { pageRequestSchema } from "@/lib/db/cursor";
import { newIssueSchema } from "@/lib/issues/create-issue";
import { issuePatchSchema } from "@/lib/issues/issue-patch";
import { labelSchema } from "@/lib/labels/labels";
import { milestoneSchema } from "@/lib/milestones/milestones";
import { readingSchema } from "@/lib/notifications/inbox";
import { ruleSchema } from "@/lib/routing/rules";
import { runRequestSchema } from "@/lib/runs/run-request";
import { newSearchSchema } from "@/lib/saved-searches/saved-searches";
import { exportSchema } from "@/lib/search/export-issues";
import { newSightingSchema, sightingChangeSchema } from "@/lib/sightings/change-sightings";
import { sightingListSchema } from "@/lib/sightings/get-sightings";
import { bulkEditSchema } from "@/lib/triage/bulk-edit";
import { ANSWERS, listOf } from "./answer-schemas";
import {
  addressChangeSchema,
  facetsQuerySchema,
  inboxQuerySchema,
  issuesQuerySchema,
  markdownSchema,
  renameSchema,
  textRequestSchema,
  trackerChangeSchema,
  triageQuerySchema,
} from "./request-schemas";
import { RUN_ANSWERS } from "./run-schemas";

export interface Operation {
  summary: string;
  query?: z.ZodObject;
  /** JSON, or the bytes of a file. */
  body?: z.ZodType | "bytes";
  /** Without one, the status is 204. */
  answer?: z.ZodType;
  /** Of success; 200 if there are none. */
  statuses?: number[];
  takesKey?: true;
  /** A media type that it takes, or gives, besides JSON. */
  alsoTakes?: string;
  alsoGives?: string;
}

const A = ANSWERS;
const creates: Partial<Operation> = { statuses: [201], takesKey: true };
const readsText: Partial<Operation> = { body: textRequestSchema, alsoTakes: "text/plain" };
const uploads: Partial<Operation> = { ...creates, query: uploadSchema, body: "bytes", answer: A.attachment };

/** Every call, by subject and by "METHOD /path". */
export const OPERATIONS: Record<string, Record<string, Operation>> = {
  Analysis: {
    "POST /analyze": {
      summary: "Read the facts in a report or log. Nothing is stored.",
      ...readsText,
      answer: A.analysis,
    },
    "POST /similar": {
      summary: "Find the issues like a report or log, best first.",
      ...readsText,
      answer: listOf(A.suggestion),
    },
    "POST /markdown": {
      summary: "Render Markdown as a post would show it.",
      body: markdownSchema,
      answer: z.object({ html: z.string() }),
    },
  },
  Issues: {
    "GET /issues": {
      summary: "Search issues. With no is: term, open and closed ones.",
      query: issuesQuerySchema,
      answer: listOf(A.issue).extend({
        total: z.int(),
        isCapped: z.boolean().describe("Counting stopped early, so total is a lower bound"),
      }),
    },
    "POST /issues": { summary: "File an issue.", ...creates, body: newIssueSchema, answer: A.savedIssue },
    "POST /crash-reports": {
      summary: "File a crash, or add a sighting to the issue that has it already.",
      body: crashReportSchema,
      statuses: [201, 200],
      answer: A.crashReport,
    },
    "GET /issues/{number}": { summary: "Get an issue.", answer: A.issue },
    "PATCH /issues/{number}": {
      summary: "Change an issue, wholly or not at all. A reason or an original closes it.",
      body: issuePatchSchema,
      answer: A.savedIssue,
    },
    "DELETE /issues/{number}": { summary: "Purge an issue with its comments, history and files. For maintainers." },
    "GET /issues/{number}/events": { summary: "List the changes on an issue's timeline.", answer: listOf(A.event) },
    "DELETE /issues/{number}/events/{id}": { summary: "Purge a change of the title, of a fact or of the links." },
    "GET /issues/{number}/edits": { summary: "List the latest edits of the report.", answer: listOf(A.edit) },
    "DELETE /issues/{number}/edits/{id}": { summary: "Purge an earlier version of the report or of a comment." },
  },
  Comments: {
    "GET /issues/{number}/comments": {
      summary: "List comments, oldest first.",
      query: pageRequestSchema,
      answer: listOf(A.comment),
    },
    "POST /issues/{number}/comments": {
      summary: "Add a comment.",
      ...creates,
      body: newCommentSchema,
      answer: A.savedComment,
    },
    "PATCH /issues/{number}/comments/{id}": {
      summary: "Edit a comment. With revision, a stale edit is refused.",
      body: commentEditSchema,
      answer: A.savedComment,
    },
    "DELETE /issues/{number}/comments/{id}": { summary: "Purge a comment with its history and files." },
    "GET /issues/{number}/comments/{id}/edits": {
      summary: "List the latest edits of a comment.",
      answer: listOf(A.edit),
    },
    "PUT /issues/{number}/comments/{id}/hidden": { summary: "Hide a comment. For maintainers." },
    "DELETE /issues/{number}/comments/{id}/hidden": { summary: "Show a hidden comment again. For maintainers." },
  },
  Attachments: {
    "GET /issues/{number}/attachments": { summary: "List an issue's files.", answer: listOf(A.attachment) },
    "POST /issues/{number}/attachments": { summary: "Attach a file.", ...uploads },
    "POST /attachments": { summary: "Upload a file that waits up to 30 days to be named in a new post.", ...uploads },
    "GET /attachments/{id}": { summary: "Describe a file.", answer: A.attachment },
    "PATCH /attachments/{id}": {
      summary: "Make a file private or public.",
      body: attachmentChangeSchema,
      answer: A.attachment,
    },
    "DELETE /attachments/{id}": { summary: "Purge a file." },
    "GET /attachments/{id}/compiler-explorer": {
      summary: "Get a link that opens a small public reproducer in Compiler Explorer.",
      answer: A.explorer,
    },
  },
  Runs: {
    "GET /issues/{number}/reproducers": {
      summary: "List the files and fenced blocks that can be run. For maintainers.",
      answer: listOf(RUN_ANSWERS.reproducer),
    },
    "POST /issues/{number}/run-plans": {
      summary: "Show the command, targets and toolchains that a run would use. Nothing is run. For maintainers.",
      body: runRequestSchema,
      answer: RUN_ANSWERS.plan,
    },
    "POST /issues/{number}/runs": {
      summary: "Run a reproducer on every toolchain. What is left out is proposed from the report. For maintainers.",
      ...creates,
      statuses: [202],
      body: runRequestSchema,
      answer: RUN_ANSWERS.run,
    },
    "GET /issues/{number}/runs": { summary: "List an issue's runs, oldest first.", answer: listOf(RUN_ANSWERS.run) },
    "GET /runs/{id}": { summary: "Get a run, with the results so far.", answer: RUN_ANSWERS.run },
    "DELETE /runs/{id}": { summary: "Purge a run with its sightings and signatures. For maintainers." },
    "GET /runs/{id}/results/{result}": { summary: "Get a result with its full output.", answer: RUN_ANSWERS.output },
    "POST /runs/{id}/reduction": {
      summary: "Reduce the run's file on the oldest version that fails. For maintainers.",
      statuses: [202],
      answer: RUN_ANSWERS.run,
    },
    "DELETE /runs/{id}/reduction": { summary: "Cancel a reduction, keeping its best result. For maintainers." },
    "GET /workers": {
      summary: "List the workers and their toolchains. For maintainers.",
      answer: listOf(RUN_ANSWERS.worker),
    },
  },
  "Sightings, targets and releases": {
    "GET /issues/{number}/sightings": {
      summary: "List where an issue fails and works, or with dismissed=true the sightings that do not count.",
      query: sightingListSchema,
      answer: listOf(A.sighting),
    },
    "POST /issues/{number}/sightings": {
      summary: "Say that it fails or works somewhere. Saying it again changes nothing.",
      body: newSightingSchema,
    },
    "PATCH /issues/{number}/sightings/{id}": {
      summary: "Dismiss a wrong sighting, or bring it back.",
      body: sightingChangeSchema,
    },
    "GET /overview": { summary: "Count issues by target, pass, signature and month.", answer: A.overview },
    "GET /targets": { summary: "List GPU targets by family.", answer: listOf(A.family) },
    "GET /targets/{target}": { summary: "Count a target's open issues by release and pass.", answer: A.target },
    "GET /releases": {
      summary: "List the ROCm releases that issues fail on or are fixed in.",
      answer: listOf(A.releaseSummary),
    },
    "GET /releases/{version}": {
      summary: "Get what fails on a release and what it fixes, by target.",
      answer: A.release,
    },
  },
  Duplicates: {
    "GET /issues/{number}/similar": {
      summary: "List the issues that this one may duplicate.",
      answer: listOf(A.suggestion),
    },
    "GET /issues/{number}/duplicates": {
      summary: "List the issues closed as duplicates of this one.",
      answer: listOf(A.issueLink),
    },
    "PUT /issues/{number}/not-duplicates/{other}": { summary: "Say that two issues are different bugs." },
    "GET /issues/{number}/signatures": {
      summary: "List the signatures of an issue's crashes.",
      answer: listOf(A.signatureLink),
    },
    "GET /signatures/{signature}": { summary: "Get when and where a signature was seen.", answer: A.signature },
  },
  Triage: {
    "GET /triage": {
      summary: "Get the untriaged issues around a number. For maintainers.",
      query: triageQuerySchema,
      answer: A.triage,
    },
    "POST /issues/{number}/questions": {
      summary: "Ask the reporter, and set the issue aside until they answer. For maintainers.",
      takesKey: true,
      body: newCommentSchema,
    },
    "POST /issues/bulk": {
      summary: "Change many issues, by number or by query. For maintainers.",
      body: bulkEditSchema,
      answer: A.bulk,
    },
    "GET /assignees": { summary: "List the logins that can be assigned. For maintainers.", answer: listOf(z.string()) },
    "GET /rules": { summary: "List routing rules. For maintainers.", answer: listOf(A.rule) },
    "POST /rules": { summary: "Add a routing rule. For maintainers.", ...creates, body: ruleSchema, answer: A.rule },
    "PATCH /rules/{id}": {
      summary: "Change a routing rule. For maintainers.",
      body: ruleSchema.partial(),
      answer: A.rule,
    },
    "DELETE /rules/{id}": { summary: "Delete a routing rule. For maintainers." },
  },
  "Labels and milestones": {
    "GET /labels": { summary: "List labels.", answer: listOf(A.label) },
    "POST /labels": { summary: "Add a label. For maintainers.", ...creates, body: labelSchema, answer: A.label },
    "PATCH /labels/{id}": { summary: "Change a label. For maintainers.", body: patchOf(labelSchema), answer: A.label },
    "DELETE /labels/{id}": { summary: "Delete a label. For maintainers." },
    "GET /milestones": { summary: "List milestones.", answer: listOf(A.milestone) },
    "POST /milestones": {
      summary: "Add a milestone. For maintainers.",
      ...creates,
      body: milestoneSchema,
      answer: A.milestone,
    },
    "PATCH /milestones/{id}": {
      summary: "Change a milestone. For maintainers.",
      body: patchOf(milestoneSchema),
      answer: A.milestone,
    },
    "DELETE /milestones/{id}": { summary: "Delete a milestone. For maintainers." },
  },
  Searching: {
    "GET /search/facets": {
      summary: "Count a query's matches by the main facets, or by one.",
      query: facetsQuerySchema,
      answer: A.facets,
    },
    "GET /search/counts": {
      summary: "Count a query's open and closed matches.",
      query: issuesQuerySchema.pick({ q: true }),
      answer: A.counts,
    },
    "GET /search/values": {
      summary: "List the values that a search term takes.",
      query: z.object({ term: z.string() }),
      answer: A.values,
    },
    "GET /search/export": {
      summary: "Download all of a query's matches.",
      query: exportSchema,
      answer: z.array(A.issue),
      alsoGives: "text/csv",
    },
    "GET /saved-searches": { summary: "List your saved searches.", answer: listOf(A.savedSearch) },
    "POST /saved-searches": { summary: "Save a search.", ...creates, body: newSearchSchema, answer: A.savedSearch },
    "PATCH /saved-searches/{id}": { summary: "Rename a saved search.", body: renameSchema, answer: A.savedSearch },
    "DELETE /saved-searches/{id}": { summary: "Delete a saved search." },
  },
  Notifications: {
    "GET /notifications": {
      summary: "List your inbox: one row for each issue, the latest first.",
      query: inboxQuerySchema,
      answer: listOf(A.notification),
    },
    "POST /notifications/read": {
      summary: "Mark as read up to an activity, on one issue or on all.",
      body: readingSchema,
    },
    "GET /issues/{number}/following": {
      summary: "Get why you follow an issue; null if you do not.",
      answer: A.following,
    },
    "PUT /issues/{number}/following": { summary: "Follow an issue." },
    "DELETE /issues/{number}/following": { summary: "Stop following an issue." },
    "PUT /labels/{id}/following": { summary: "Follow a label." },
    "DELETE /labels/{id}/following": { summary: "Stop following a label." },
    "PUT /saved-searches/{id}/following": { summary: "Follow a saved search." },
    "DELETE /saved-searches/{id}/following": { summary: "Stop following a saved search." },
  },
  "Your account": {
    "GET /me": { summary: "Get who you are, and the limits of this token.", answer: A.me },
    "PUT /me/address": { summary: "Have a link mailed that confirms your address.", body: addressChangeSchema },
    "DELETE /me/address": { summary: "Remove your mail address." },
    "GET /tokens": { summary: "List your tokens and browser sessions.", answer: listOf(A.credential) },
    "POST /tokens": {
      summary: "Make a token. It cannot outlive the one that makes it.",
      ...creates,
      body: newTokenSchema,
      answer: A.newToken,
    },
    "DELETE /tokens/{id}": { summary: "Revoke one of your tokens or sessions." },
  },
  People: {
    "GET /people": {
      summary: "List up to 100 people, by a part of their login. For admins.",
      query: z.object({ login: z.string().optional() }),
      answer: listOf(A.person),
    },
    "PATCH /people/{id}": { summary: "Change a role, or disable an account. For admins.", body: personChangeSchema },
    "POST /people/{id}/reset-link": {
      summary: "Make a link that sets a new password. For admins.",
      statuses: [201],
      answer: A.link,
    },
    "DELETE /people/{id}/credentials": { summary: "Revoke all of someone's tokens and sessions. For admins." },
    "GET /invitations": { summary: "List open invitations. For admins.", answer: listOf(A.invitation) },
    "POST /invitations": {
      summary: "Make an invitation link. For admins.",
      ...creates,
      body: invitationSchema,
      answer: A.link,
    },
    "DELETE /invitations/{id}": { summary: "Revoke an invitation. For admins." },
  },
  Tracker: {
    "GET /health": { summary: "Answer 200 when ready. It needs no token.", answer: A.health },
    "GET /openapi.json": {
      summary: "Get this reference as OpenAPI 3.1. It needs no token.",
      answer: z.looseObject({ openapi: z.string() }),
    },
    "GET /tracker": { summary: "Get whether the tracker is public.", answer: A.tracker },
    "PATCH /tracker": {
      summary: "Make the tracker public or private. For admins.",
      body: trackerChangeSchema,
      answer: A.tracker,
    },
    "POST /webhooks/github": {
      summary: "Receive a push from GitHub, signed in X-Hub-Signature-256. It needs no token.",
      body: pushSchema,
      alsoTakes: "application/x-www-form-urlencoded",
      answer: A.push,
    },
  },
};

/** A field that a patch leaves out keeps its value, and does not take its default. */
function patchOf({ shape }: z.ZodObject): z.ZodType {
  const fields = Object.entries(shape).map(([name, field]) => [
    name,
    field instanceof z.ZodDefault ? field.unwrap() : field,
  ]);
  return z.object(Object.fromEntries(fields)).partial();
}
