import { isMaintainer, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { compareCrashes } from "@/lib/duplicates/compare-crashes";
import { Refusal } from "@/lib/errors";
import { newIssueSchema, prepareIssue } from "@/lib/issues/create-issue";
import { getIssue, type IssueRecord } from "@/lib/issues/get-issues";
import type { Masked } from "@/lib/issues/post-fields";
import { visibleIssues } from "@/lib/issues/visibility";
import { parseInput } from "@/lib/parse-input";
import { type FixStatus, fixStatus } from "@/lib/regressions/fix-status";
import { enterSightings } from "@/lib/sightings/change-sightings";
import { failuresOn } from "@/lib/sightings/observations";
import { crashKeyOf } from "./crash-key";

export const crashReportSchema = newIssueSchema.pick({ title: true, body: true, confidential: true });

export interface CrashOutcome extends Masked {
  isNew: boolean;
  issue: IssueRecord;
  fix: FixStatus | null;
}

interface Known {
  number: number;
  locked: boolean;
}

/** The issues, with the originals of those that are duplicates, whose crash is this one. */
async function findSameCrash(tx: Transaction, ours: SignedCrash, key: string): Promise<number[]> {
  const ids = ours.signatures.filter(({ isSpecific }) => isSpecific).map(({ id }) => id);
  const holders = await tx.$queryRaw<{ number: number; crashes: SignedCrash[] }[]>`
    SELECT issue_number AS number, crashes FROM match_profiles
    WHERE issue_number IN (SELECT issue_number FROM issue_signatures WHERE signature_id = ANY(${ids}::text[]))`;
  const filed = await tx.crashKey.findMany({ where: { key } });
  return [
    ...holders
      .filter(({ crashes }) => compareCrashes([ours], crashes)?.strength === "same")
      .map(({ number }) => number),
    ...filed.map(({ issueNumber }) => issueNumber),
  ];
}

/** Where those issues are tracked: originals before duplicates, open before closed, then the oldest. */
async function findTracking(tx: Transaction, numbers: number[], allowed: Prisma.Sql): Promise<Known | undefined> {
  const [known] = await tx.$queryRaw<Known[]>`
    WITH RECURSIVE chain AS (
      SELECT i.number, i.duplicate_of, i.state, i.locked FROM issues i WHERE i.number = ANY(${numbers}::int[]) AND ${allowed}
      UNION
      SELECT i.number, i.duplicate_of, i.state, i.locked FROM chain JOIN issues i ON i.number = chain.duplicate_of WHERE ${allowed}
    )
    SELECT number, locked FROM chain ORDER BY duplicate_of IS NOT NULL, state, number LIMIT 1`;
  return known;
}

/** Files a crash, or adds a sighting to the issue that has it. However many report it at once, it is one issue. */
export async function reportCrash(viewer: Viewer, input: unknown): Promise<CrashOutcome> {
  requireSignedIn(viewer);
  parseInput(crashReportSchema, input);
  const { derived, confidential, insert, masked } = prepareIssue(viewer, input);
  const { analysis, profile } = derived;
  const [crash] = profile.crashes;
  if (!crash) throw new Refusal("invalid", "The report shows no failure of a compiler. File it as an issue instead.");
  const key = crashKeyOf(crash, analysis);
  // A sighting on an issue that everyone reads would tell of a confidential report.
  const allowed = Prisma.sql`${visibleIssues(viewer)} AND (i.confidential OR ${!confidential}::boolean)`;

  const { number, isNew } = await db().$transaction(async (tx) => {
    // One lock for all: two reports of one crash may differ in their key, and share only a signature.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('crash reports'))`;
    const known = await findTracking(tx, await findSameCrash(tx, crash, key), allowed);
    if (known) {
      if (!known.locked || isMaintainer(viewer)) await enterSightings(tx, viewer, known.number, failuresOn(analysis));
      return { number: known.number, isNew: false };
    }
    const number = await insert(tx);
    await tx.crashKey.createMany({ data: { issueNumber: number, key } });
    return { number, isNew: true };
  });
  const issue = await getIssue(viewer, number);
  return { isNew, issue, fix: issue.fixedIn && fixStatus(analysis, issue.fixedIn), masked };
}
