import type { Signature, SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { contradict, type Traits } from "@/lib/analysis/signature/traits";

export interface CrashMatch {
  /** "close" fails alike in the same pass, which is too little for a claim. "alike" shares only a generic failure. */
  strength: "same" | "close" | "alike";
  signature: Signature;
  traits: Traits;
}

const STRONGEST_FIRST: readonly CrashMatch["strength"][] = ["same", "close", "alike"];

function comparePair({ signatures, traits }: SignedCrash, other: SignedCrash): CrashMatch[] {
  const shared = signatures.filter(({ id }) => other.signatures.some((theirs) => theirs.id === id));
  const signature = shared.find(({ isSpecific }) => isSpecific) ?? shared[0];
  if (!signature || contradict(traits, other.traits)) return [];
  const isSamePass = traits.pass !== null && traits.pass === other.traits.pass;
  return [{ strength: signature.isSpecific ? "same" : isSamePass ? "close" : "alike", signature, traits }];
}

/** The strongest tie between any crash of one report and any of another. */
export function compareCrashes(ours: SignedCrash[], theirs: SignedCrash[]): CrashMatch | null {
  const matches = ours.flatMap((crash) => theirs.flatMap((other) => comparePair(crash, other)));
  return matches.sort((a, b) => STRONGEST_FIRST.indexOf(a.strength) - STRONGEST_FIRST.indexOf(b.strength))[0] ?? null;
}
