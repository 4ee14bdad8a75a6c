import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { type IssueHead, resolutionColumns } from "@/lib/issues/issue-columns";
import { visibleIssues } from "@/lib/issues/visibility";
import { type Candidate, orderMatches } from "./order-matches";
import type { Profile } from "./profile";
import { rateTerms, shortlist } from "./rank";
import { readIndex } from "./read-index";

type MatchedIssue = Pick<IssueHead, "number" | "title" | "state" | "stateReason" | "duplicateOf" | "fixedIn">;

export interface Match extends MatchedIssue {
  match: "same-crash" | "similar";
  /** A `similar` match that fails alike in the same pass, with nothing against it. */
  isClose: boolean;
  reasons: string[];
}

type CandidateIssue = Candidate & MatchedIssue;

const MAX_MATCHES = 10;

async function readCandidates(viewer: Viewer, numbers: number[], allowed: Prisma.Sql): Promise<CandidateIssue[]> {
  if (numbers.length === 0) return [];
  return db().$queryRaw<CandidateIssue[]>`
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
  return orderMatches(terms, ours.crashes, candidates)
    .slice(0, MAX_MATCHES)
    .map(({ candidate: { profile: _profile, ...issue }, crash, reasons }) => ({
      ...issue,
      match: crash?.strength === "same" ? "same-crash" : "similar",
      isClose: crash?.strength === "close",
      reasons,
    }));
}
