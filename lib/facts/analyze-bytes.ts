import { analyze } from "@/lib/analysis/analyze";
import { analyzeFile } from "@/lib/analysis/analyze-file";
import type { Analysis } from "@/lib/analysis/types";
import { decodeText, looksLikeText } from "@/lib/archives/text";
import { Refusal } from "@/lib/errors";

/** The name, where there is one, tells source code and IR from a log. */
export function analyzeBytes(bytes: Uint8Array, name?: string): Analysis {
  if (!looksLikeText(bytes)) {
    throw new Refusal(
      "invalid",
      `${name ?? "The input"} is not text. Unpack an archive first, and save a log as UTF-8.`,
    );
  }
  return name ? analyzeFile(name, decodeText(bytes)) : analyze(decodeText(bytes));
}
