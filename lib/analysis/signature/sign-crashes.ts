import type { Analysis, Crash } from "../types";
import type { Setting } from "./back-end";
import { describeFailure } from "./describe-failure";
import { type SignedCrash, signCrash } from "./sign-crash";

const MAX_SIBLINGS = 3;

/** Some versions stop at an error; others carry on and crash on what it left behind. */
function errorBefore(crash: Crash): Crash[] {
  if (!crash.earlierError) return [];
  const unknown = { pass: null, site: null, subject: null, frames: [] };
  const error: Crash = { ...crash, ...unknown, kind: "diagnostic", message: crash.earlierError, isEcho: false };
  return describeFailure(error).says === "defect" ? [error] : [];
}

/** Errors of one sort, such as missing symbols, come in any order. */
function areSiblings(a: Crash | undefined, b: Crash): boolean {
  return a?.message?.split(" ", 1)[0] === b.message?.split(" ", 1)[0];
}

/** Signs the crashes of one text. Other errors after a telling failure mostly follow from it, and are left out. */
export function signCrashes(crashes: Crash[], setting: Setting): SignedCrash[] {
  const signed: SignedCrash[] = [];
  for (const crash of crashes) {
    const isExplained = signed.some(({ signatures }) => signatures[0]?.isSpecific);
    const isSibling = signed.length < MAX_SIBLINGS && areSiblings(crashes[0], crash);
    if (crash.kind === "diagnostic" && isExplained && !isSibling) continue;
    for (const failure of [crash, ...errorBefore(crash)]) signed.push(signCrash(failure, setting));
  }
  return signed;
}

/** The id of the most specific signature of the crash that the facts describe. */
export function signatureOf(analysis: Analysis): string | null {
  const [crash] = analysis.crashes;
  return crash ? (signCrash(crash, analysis).signatures[0]?.id ?? null) : null;
}
