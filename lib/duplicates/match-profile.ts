import type { Viewer } from "@/lib/accounts/actor";
import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { type IssueHead, resolutionColumns } from "@/lib/issues/issue-columns";
import { visibleIssues } from "@/lib/issues/visibility";
import { compareCrashes } from "./compare-crashes";
import type { Profile } from "./profile";
import { likeness, rateTerms, shortlist } from "./rank";
import { readIndex } from "./read-index";
import { reasonsFor } from "./reasons";

type MatchedIssue = Pick<IssueHead, "number" | "title" | "state" | "stateReason" | "duplicateOf" | "fixedIn">;

export interface Match extends MatchedIssue {
  match: "same-crash" | "similar";
  /** A `similar` match that fails alike in the same pass, with nothing against it. */
  isClose: boolean;
  reasons: string[];
}

interface Candidate extends MatchedIssue {
  profile: { keys: number[]; weights: number[]; crashes: SignedCrash[] };
}

const MAX_MATCHES = 10;
/** Below this, reports share no more than their subject's vocabulary. */
const MIN_SCORE = 0.09;
/** One word in common is chance, however short the reports. */
const MIN_SHARED_TERMS = 2;
/** A claim outranks any score. The others only tip the balance. */
const BONUS = { same: 10, close: 0.1, alike: 0.05 };

async function readCandidates(viewer: Viewer, numbers: number[], allowed: Prisma.Sql): Promise<Candidate[]> {
  if (numbers.length === 0) return [];
  return db().$queryRaw<Candidate[]>`
    SELECT i.number, i.title, i.state::text, i.state_reason AS "stateReason", ${resolutionColumns(viewer)},
      (
        SELECT json_build_object('keys', p.keys, 'weights', p.weights, 'crashes', p.crashes)
        FROM match_profiles p WHERE p.issue_number = i.number
      ) AS profile
    FROM issues i WHERE i.number = ANY(${numbers}::int[]) AND ${allowed}`;
}

/** The issues like a profile, best first, among those that the viewer may see and that meet `condition` on `i`. */
export async function matchProfile(viewer: Viewer, ours: Profile, condition: Prisma.Sql): Promise<Match[]> {
  const allowed = Prisma.sql`${visibleIssues(viewer)} AND (${condition})`;
  const hits = await readIndex(ours, allowed);
  const terms = rateTerms(ours.terms, hits);
  const candidates = await readCandidates(viewer, shortlist(terms, hits), allowed);
  return candidates
    .map(({ profile, ...issue }) => {
      const crash = compareCrashes(ours.crashes, profile.crashes);
      const { score, shared } = likeness(terms, profile);
      return { issue, profile, crash, shared, score: score + (crash ? BONUS[crash.strength] : 0) };
    })
    .filter(({ crash, score, shared }) => score >= MIN_SCORE && (crash !== null || shared.length >= MIN_SHARED_TERMS))
    .sort((a, b) => b.score - a.score || a.issue.number - b.issue.number)
    .map(
      ({ issue, profile, crash, shared }): Match => ({
        ...issue,
        match: crash?.strength === "same" ? "same-crash" : "similar",
        isClose: crash?.strength === "close",
        reasons: reasonsFor(crash, ours.crashes, profile.crashes, shared),
      }),
    )
    .filter(({ reasons }) => reasons.length > 0)
    .slice(0, MAX_MATCHES);
}
