import type { Analysis, Crash } from "../types";
import type { Setting } from "./back-end";
import { type SignedCrash, signCrash } from "./sign-crash";

/** Signs the crashes of one text. Ordinary errors after a telling failure mostly follow from it, and are left out. */
export function signCrashes(crashes: Crash[], setting: Setting): SignedCrash[] {
  const signed: SignedCrash[] = [];
  for (const crash of crashes) {
    const isExplained = signed.some(({ signatures }) => signatures[0]?.isSpecific);
    if (crash.kind !== "diagnostic" || !isExplained) signed.push(signCrash(crash, setting));
  }
  return signed;
}

/** The id of the most specific signature of the crash that the facts describe. */
export function signatureOf(analysis: Analysis): string | null {
  const [crash] = analysis.crashes;
  return crash ? (signCrash(crash, analysis).signatures[0]?.id ?? null) : null;
}
