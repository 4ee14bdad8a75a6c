import { LIMITS } from "@/lib/limits";
import { formatCount } from "./format-count";

/**
 * Why this JSON would cost too much to parse, as the end of a sentence, or null. `JSON.parse` has no limits of its
 * own, and takes a gigabyte for 32 MB of empty objects.
 */
export function jsonExcess(text: string, mostValues: number): string | null {
  let [values, depth] = [0, 0];
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') inString = !inString;
    else if (inString) at += char === "\\" ? 1 : 0;
    else if (char === "]" || char === "}") depth--;
    else if (char === "," || char === "[" || char === "{") {
      if (char !== "," && ++depth > LIMITS.jsonNesting) return `is nested more than ${LIMITS.jsonNesting} deep`;
      if (++values > mostValues) return `holds more than ${formatCount(mostValues, false)} values`;
    }
  }
  return null;
}
