import { textRequestSchema } from "@/lib/api/request-schemas";
import { decodeText } from "@/lib/archives/text";
import { textOfFile } from "@/lib/facts/text-of-file";
import { parseInput } from "@/lib/parse-input";
import { parseJsonRequest } from "@/lib/text/parse-json-request";

/** A text to analyse, as it came. Bytes move to the thread for nothing, where a string would be copied. */
export interface SentText {
  bytes: ArrayBuffer;
  isJson: boolean;
}

export function textOf({ bytes, isJson }: SentText): string {
  const body = new Uint8Array(bytes);
  return isJson ? parseInput(textRequestSchema, parseJsonRequest(decodeText(body))).text : textOfFile(body);
}
