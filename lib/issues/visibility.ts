import { isMaintainer, type Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { PREPARED } from "@/lib/db/prepared";
import { Refusal } from "@/lib/errors";
import { idSchema, parseInput } from "@/lib/parse-input";
import type { IssueLink } from "./issue-link";

/** The filter that every read of issues goes through, as a condition on the issue `i`. */
export function visibleIssues(viewer: Viewer): Prisma.Sql {
  if (isMaintainer(viewer)) return Prisma.sql`TRUE`;
  if (viewer) return Prisma.sql`(NOT i.confidential OR i.author_id = ${viewer.id})`;
  return Prisma.sql`(NOT i.confidential AND (SELECT is_public FROM tracker))`;
}

function mayOpenFile(viewer: Viewer): Prisma.Sql {
  if (isMaintainer(viewer)) return Prisma.sql`TRUE`;
  return viewer
    ? Prisma.sql`(NOT a.private OR ${viewer.id} IN (a.uploader_id, i.author_id))`
    : Prisma.sql`NOT a.private`;
}

/** The same for the attachment `a`, with its issue as `i`. A file in a draft has none yet. */
export function visibleAttachments(viewer: Viewer): Prisma.Sql {
  return Prisma.sql`(a.sha256 IS NOT NULL AND CASE
    WHEN a.issue_number IS NULL THEN a.uploader_id = ${viewer?.id ?? null}::int
    ELSE ${visibleIssues(viewer)} AND ${mayOpenFile(viewer)} END)`;
}

/** The same for the run `r` of a visible issue `i`. It is as private as its file. */
export function visibleRuns(viewer: Viewer): Prisma.Sql {
  return Prisma.sql`(r.attachment_id IS NULL OR (SELECT ${mayOpenFile(viewer)} FROM attachments a WHERE a.id = r.attachment_id))`;
}

/** The same for the sighting `s` of a visible issue `i`. One from a private file is as private as the file. */
export function visibleSightings(viewer: Viewer): Prisma.Sql {
  if (isMaintainer(viewer)) return Prisma.sql`TRUE`;
  return viewer ? Prisma.sql`(NOT s.private OR ${viewer.id} IN (s.author_id, i.author_id))` : Prisma.sql`NOT s.private`;
}

/** The same for the event `e` of a regression, which tells of a crash and a version while these are there to see. */
export function visibleRegressions(viewer: Viewer): Prisma.Sql {
  if (isMaintainer(viewer)) return Prisma.sql`TRUE`;
  return Prisma.sql`EXISTS (
    SELECT FROM issues i JOIN sightings s ON s.issue_number = i.number
    WHERE i.number = (e.change->>'issue')::int AND i.regression_of = e.issue_number AND s.author_id = e.actor_id
      AND e.change->>'version' IN ('ROCm ' || s.rocm_version, 'LLVM ' || s.llvm_major)
      AND ${visibleIssues(viewer)} AND ${visibleSightings(viewer)} OFFSET 0)`;
}

/** Selects `columns` of the issue with this number, as `i`, if the viewer may see it. */
export function ifVisible(viewer: Viewer, number: Prisma.Sql, columns: Prisma.Sql = Prisma.sql`i.number`): Prisma.Sql {
  return Prisma.sql`(
    SELECT ${columns} FROM (SELECT ${number} AS number) wanted JOIN issues i ON i.number = wanted.number
    WHERE ${visibleIssues(viewer)})`;
}

export interface IssueAccess {
  number: number;
  authorId: number;
  locked: boolean;
}

/** Says the same of an issue that is hidden as of one that does not exist. */
export function noSuchIssue(number: number): Refusal {
  return new Refusal("not-found", `There is no issue #${number}, or it is confidential.`);
}

async function findAccess(tx: Transaction, viewer: Viewer, number: number, lock: Prisma.Sql): Promise<IssueAccess> {
  const [access] = await tx.$queryRaw<IssueAccess[]>`${PREPARED}
    SELECT i.number, i.author_id AS "authorId", i.locked FROM issues i
    WHERE i.number = ${parseInput(idSchema, number)} AND ${visibleIssues(viewer)} ${lock}`;
  if (!access) throw noSuchIssue(number);
  return access;
}

export async function requireVisibleIssue(viewer: Viewer, number: number): Promise<IssueAccess> {
  await requireReader(viewer);
  return findAccess(db(), viewer, number, Prisma.empty);
}

export function refuseIfLocked(viewer: Viewer, { number, locked }: IssueAccess): void {
  if (locked && !isMaintainer(viewer))
    throw new Refusal("forbidden", `Issue #${number} is locked: only maintainers can change it.`);
}

/** Every change to an issue starts here, so that changes to one issue take turns. */
export async function lockVisibleIssue(tx: Transaction, viewer: Viewer, number: number): Promise<IssueAccess> {
  const access = await findAccess(tx, viewer, number, Prisma.sql`FOR NO KEY UPDATE OF i`);
  refuseIfLocked(viewer, access);
  return access;
}

/** For background work, which acts for nobody. False when the issue is gone. */
export async function unsafeLockIssue(tx: Transaction, number: number): Promise<boolean> {
  return (await tx.$executeRaw`SELECT 1 FROM issues WHERE number = ${number} FOR NO KEY UPDATE`) > 0;
}

export async function visibleLinks(viewer: Viewer, numbers: number[]): Promise<Map<number, IssueLink>> {
  if (numbers.length === 0) return new Map();
  const links = await db().$queryRaw<IssueLink[]>`
    SELECT i.number, i.title, i.state_reason AS "stateReason" FROM issues i
    WHERE i.number = ANY(${numbers}::int[]) AND ${visibleIssues(viewer)}`;
  return new Map(links.map((link) => [link.number, link]));
}

/** Among the comments of a visible issue, as `c`. A hidden one is for its author and maintainers. */
export function readableComments(viewer: Viewer): Prisma.Sql {
  return isMaintainer(viewer) ? Prisma.sql`TRUE` : Prisma.sql`(NOT c.hidden OR c.author_id = ${viewer?.id ?? 0})`;
}

/** The same as a Prisma filter. */
export function visibleComments(viewer: Viewer): Pick<Prisma.CommentWhereInput, "OR"> {
  return isMaintainer(viewer) ? {} : { OR: [{ hidden: false }, { authorId: viewer?.id ?? 0 }] };
}
