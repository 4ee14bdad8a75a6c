import { decodeText, looksLikeText } from "@/lib/archives/text";
import { Refusal } from "@/lib/errors";

export function textOfFile(bytes: Uint8Array, name = "The input"): string {
  if (looksLikeText(bytes)) return decodeText(bytes);
  throw new Refusal("invalid", `${name} is not text. Unpack an archive first, and save a log as UTF-8.`);
}
