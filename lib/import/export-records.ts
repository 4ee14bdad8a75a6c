import { createHmac } from "node:crypto";
import { splitLogin } from "@/lib/accounts/split-login";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { settings } from "@/lib/settings";
import { lastImportOf, type Snapshot } from "./snapshot";

const ISSUES_AT_ONCE = 50;
const GH_REASONS: Record<string, string> = { fixed: "COMPLETED", duplicate: "DUPLICATE" };

const PERSON = { select: { login: true, sourceAccount: true } } as const;

const EXPORTED = {
  author: PERSON,
  report: { select: { body: true, corrections: true, links: true, sourceUrl: true } },
  milestone: { select: { name: true } },
  labels: {
    select: { label: { select: { name: true, color: true, description: true } } },
    orderBy: { label: { key: "asc" } },
  },
  assignments: { select: { user: PERSON }, orderBy: { user: { login: "asc" } } },
  comments: { omit: { analysis: true }, include: { author: PERSON }, orderBy: { id: "asc" } },
  original: { select: { number: true, report: { select: { sourceUrl: true } } } },
} satisfies Prisma.IssueInclude;

type Exported = Prisma.IssueGetPayload<{ include: typeof EXPORTED }>;

/** Issues and people are known by their host. Many trackers are "localhost", so each takes a name of its own under it. */
async function ownAddress(): Promise<URL> {
  const url = new URL(settings().url);
  if (url.hostname !== "localhost") return url;
  const { authSecret } = await db().tracker.findFirstOrThrow();
  url.hostname = `${createHmac("sha256", authSecret).update("export").digest("hex").slice(0, 12)}.localhost`;
  return url;
}

function person({ login, sourceAccount }: Exported["author"], home: URL): object {
  const { name, host } = splitLogin(login);
  return { login: name, host: host ?? home.host, id: sourceAccount?.split("/")[1] };
}

function addressOf({ number, report }: NonNullable<Exported["original"]>, home: URL): string {
  return report?.sourceUrl ?? `${home.origin}/issues/${number}`;
}

/** In the shape of `gh issue list --json`, and then what GitHub has no field for. */
function toRecord(issue: Exported, snapshot: Snapshot | undefined, home: URL): object {
  const commentKeys = new Map(Object.entries(snapshot?.comments ?? {}).map(([key, [id]]) => [id, key]));
  const { number, title, stateReason, createdAt, updatedAt, closedAt, confidential, locked, report } = issue;
  const fixedIn = { rocm: issue.fixedInRocm, llvm: issue.fixedInLlvm, commit: issue.fixedInCommit };
  return {
    number,
    url: addressOf(issue, home),
    title,
    body: report?.body,
    state: issue.state.toUpperCase(),
    stateReason: stateReason ? (GH_REASONS[stateReason] ?? "NOT_PLANNED") : "",
    author: person(issue.author, home),
    labels: issue.labels.map(({ label }) => ({ ...label, color: label.color.slice(1) })),
    assignees: issue.assignments.map(({ user }) => person(user, home)),
    milestone: issue.milestone && { title: issue.milestone.name },
    createdAt,
    updatedAt,
    closedAt,
    comments: issue.comments.map(({ id, author, body, createdAt, hidden, imported, isAddedReport }) => ({
      id: commentKeys.get(id) ?? `icebox-${id}-${createdAt.getTime()}`,
      author: person(author, home),
      body,
      createdAt,
      hidden,
      isAddedReport,
      native: !imported && Boolean(report?.sourceUrl),
    })),
    confidential,
    locked,
    closeReason: stateReason,
    duplicateOf: issue.original && addressOf(issue.original, home),
    fixedIn: Object.values(fixedIn).some(Boolean) ? fixedIn : null,
    corrections: report?.corrections,
    links: report?.links,
    lastImport: snapshot && issue.sourceRepo ? lastImportOf(snapshot) : undefined,
  };
}

/** Every issue, confidential or not: it is for whoever can reach the database. */
export async function* unsafeExportRecords(): AsyncGenerator<object> {
  const home = await ownAddress();
  for (let after = 0; ; ) {
    const issues = await db().issue.findMany({
      where: { number: { gt: after } },
      include: EXPORTED,
      orderBy: { number: "asc" },
      take: ISSUES_AT_ONCE,
    });
    if (issues.length === 0) return;
    const imported = await db().$queryRaw<{ number: number; snapshot: Snapshot }[]>`
      SELECT issue_number AS number, snapshot FROM imported_issues
      WHERE issue_number = ANY(${issues.map(({ number }) => number)}::int[])`;
    const snapshots = new Map(imported.map(({ number, snapshot }) => [number, snapshot]));
    for (const issue of issues) yield toRecord(issue, snapshots.get(issue.number), home);
    after = issues.at(-1)?.number ?? after;
  }
}
