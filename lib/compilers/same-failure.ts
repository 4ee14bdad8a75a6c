import { analyze } from "@/lib/analysis/analyze";
import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import { signatureOf, signCrashes } from "@/lib/analysis/signature/sign-crashes";
import { compareCrashes } from "@/lib/duplicates/compare-crashes";

export interface Failure {
  signature: string;
  crashes: SignedCrash[];
}

export function failureIn(output: string): Failure | null {
  const analysis = analyze(output);
  const signature = signatureOf(analysis);
  return signature ? { signature, crashes: signCrashes(analysis.crashes.slice(0, 1), analysis) } : null;
}

/** A signature as vague as "crash in this pass" fits other bugs too, so the rest of the crash must agree as well. */
export function isSameFailure(wanted: Failure, seen: Failure | null): boolean {
  return seen?.signature === wanted.signature && compareCrashes(wanted.crashes, seen.crashes) !== null;
}

/** Between two tools, of which one may say more: clang -cc1 names no pass and no back end for a fatal error. */
export function isSameDefect(wanted: Failure, seen: Failure): boolean {
  return isSameFailure(wanted, seen) || compareCrashes(wanted.crashes, seen.crashes)?.strength === "same";
}
