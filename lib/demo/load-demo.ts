import { ACTOR_FIELDS, type Actor, requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { uploadAttachment } from "@/lib/attachments/upload-attachment";
import { addComment } from "@/lib/comments/add-comment";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { createIssue } from "@/lib/issues/create-issue";
import { updateIssue } from "@/lib/issues/update-issue";
import { withoutNotifying } from "@/lib/notifications/record-activity";
import type { SampleIssue, SampleLogin } from "./samples/sample-issue";
import { SAMPLE_ISSUES } from "./samples/sample-issues";

type Cast = Record<SampleLogin, Actor>;

const ROLES = {
  "sample-reporter": "reporter",
  "sample-ci": "reporter",
  "sample-porter": "reporter",
  "sample-maintainer": "maintainer",
  "sample-triager": "maintainer",
} as const satisfies Record<SampleLogin, string>;

/** They have no password, so nobody can sign in as them. */
async function createCast(): Promise<Cast> {
  const data = Object.entries(ROLES).map(([login, role]) => ({ login, role }));
  const users = await db().$transaction(async (tx) => {
    if ((await tx.issue.findFirst()) || (await tx.user.findFirst({ where: { login: { in: Object.keys(ROLES) } } }))) {
      throw new Refusal("conflict", "Samples go only into an empty tracker, so that they never mix with real bugs.");
    }
    return tx.user.createManyAndReturn({ data, select: ACTOR_FIELDS });
  });
  return Object.fromEntries(users.map((user) => [user.login, user])) as Cast;
}

/** Moves an issue back in time, and stretches its few milliseconds of history over half its age. */
async function backdate(number: number, daysAgo: number): Promise<void> {
  const { createdAt, updatedAt } = await db().issue.findUniqueOrThrow({ where: { number } });
  const age = (daysAgo * 24 + 3) * 60 * 60 * 1000;
  const stretch = Math.min(age / 2, 9 * 24 * 60 * 60 * 1000) / Math.max(Date.now() - createdAt.getTime(), 1);
  const start = new Date(Date.now() - age);
  const moved = (date: Date): Date => new Date(start.getTime() + (date.getTime() - createdAt.getTime()) * stretch);
  for (const table of ["comments", "events", "sightings"]) {
    await db().$executeRaw`
      UPDATE ${Prisma.raw(table)} SET created_at = ${start}::timestamptz + (created_at - ${createdAt}::timestamptz) * ${stretch}::float8
      WHERE issue_number = ${number} AND created_at >= ${createdAt}`;
  }
  await db().issue.updateMany({ where: { number }, data: { createdAt: start, updatedAt: moved(updatedAt) } });
  await db().issue.updateMany({ where: { number, state: "closed" }, data: { closedAt: moved(updatedAt) } });
}

async function loadSample(sample: SampleIssue, cast: Cast, numbers: Map<string, number>): Promise<number> {
  const { title, body, confidential, labels, assignee, milestone, closed } = sample;
  const author = cast[sample.author];
  const attachments: { id: number }[] = [];
  for (const { text, ...file } of sample.attachments ?? []) {
    const { id } = await uploadAttachment(author, { issueNumber: null, bytes: [Buffer.from(text)] }, file);
    attachments.push({ id });
  }
  const { number } = await createIssue(author, { title, body, confidential, attachments });
  await updateIssue(cast["sample-triager"], number, {
    labels: { add: labels },
    milestone,
    assignees: assignee && [assignee],
  });
  for (const comment of sample.comments ?? []) await addComment(cast[comment.author], number, { body: comment.body });
  if (closed) {
    await updateIssue(cast["sample-maintainer"], number, {
      stateReason: closed.reason,
      duplicateOf: numbers.get(closed.duplicateOfTitle ?? ""),
      fixedIn: { rocm: closed.fixedInRocm },
    });
  }
  await backdate(number, sample.daysAgo);
  return number;
}

/** Checks no access: the caller is a maintainer, or the command line. Returns how many it loaded. */
export async function unsafeLoadDemo(): Promise<number> {
  const cast = await createCast();
  const numbers = new Map<string, number>();
  for (const sample of SAMPLE_ISSUES) {
    numbers.set(sample.title, await withoutNotifying(() => loadSample(sample, cast, numbers)));
  }
  return SAMPLE_ISSUES.length;
}

export function loadDemo(viewer: Viewer): Promise<number> {
  requireMaintainer(viewer, "load the samples");
  return unsafeLoadDemo();
}
