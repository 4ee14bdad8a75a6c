import { analyze } from "@/lib/analysis/analyze";
import { signatureOf } from "@/lib/analysis/signature/sign-crashes";
import { LIMITS } from "@/lib/limits";
import { term } from "./edit-query";

/** A search box drops line breaks, so a dump is also told by its own words. One typed message stays a text search. */
const DUMP_MARK = /\n|Stack dump:|PLEASE submit a bug|#\d+ +0x[\da-f]{6}|Assertion [`'"].*failed/;

/** The search for a pasted crash, or null if the text is an ordinary query. */
export function queryOfDump(text: string): string | null {
  if (text.length <= LIMITS.queryLength && !DUMP_MARK.test(text.trim())) return null;
  const signature = signatureOf(analyze(text.replace(/^is:open +/, "")));
  return signature && term("signature", signature);
}
