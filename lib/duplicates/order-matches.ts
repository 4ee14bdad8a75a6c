import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { type CrashMatch, compareCrashes } from "./compare-crashes";
import { likeness, type RatedTerm } from "./rank";
import { reasonsFor } from "./reasons";

export interface Candidate {
  number: number;
  profile: { keys: number[]; weights: number[]; crashes: SignedCrash[] };
}

export interface OrderedMatch<T> {
  candidate: T;
  crash: CrashMatch | null;
  reasons: string[];
}

/** Below this, reports share no more than their subject's vocabulary. */
const MIN_SCORE = 0.09;
/** One word in common is chance, however short the reports. */
const MIN_SHARED_TERMS = 2;
/** A claim outranks any score. The others only tip the balance. */
const BONUS = { same: 10, close: 0.1, alike: 0.05 };

/** Several reports of one other crash are one suggestion, and must not push the next suggestion out of sight. */
function repeatsLast<T extends Candidate>(matches: OrderedMatch<T>[]): OrderedMatch<T>[] {
  const firsts: OrderedMatch<T>[] = [];
  const repeats: OrderedMatch<T>[] = [];
  for (const match of matches) {
    const isTwin = ({ candidate }: OrderedMatch<T>): boolean =>
      compareCrashes(candidate.profile.crashes, match.candidate.profile.crashes)?.strength === "same";
    (match.crash?.strength !== "same" && firsts.some(isTwin) ? repeats : firsts).push(match);
  }
  return [...firsts, ...repeats];
}

/** The candidates that are like a report, best first. */
export function orderMatches<T extends Candidate>(
  terms: RatedTerm[],
  crashes: SignedCrash[],
  candidates: T[],
): OrderedMatch<T>[] {
  const matches = candidates
    .map((candidate) => {
      const crash = compareCrashes(crashes, candidate.profile.crashes);
      const { score, shared } = likeness(terms, candidate.profile);
      return { candidate, crash, shared, score: score + (crash ? BONUS[crash.strength] : 0) };
    })
    .filter(({ crash, score, shared }) => score >= MIN_SCORE && (crash !== null || shared.length >= MIN_SHARED_TERMS))
    .sort((a, b) => b.score - a.score || a.candidate.number - b.candidate.number)
    .map(({ candidate, crash, shared }) => ({
      candidate,
      crash,
      reasons: reasonsFor(crash, crashes, candidate.profile.crashes, shared),
    }))
    .filter(({ reasons }) => reasons.length > 0);
  return repeatsLast(matches);
}
