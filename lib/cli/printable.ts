import { stripVTControlCharacters } from "node:util";
import { escapeUnits } from "@/lib/text/escape-units";

// Text from logs and other people can hold characters that rewrite the screen, or turn a line around.

const UNSAFE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu;

export function printable(text: string): string {
  return stripVTControlCharacters(text).replaceAll("\r\n", "\n").replace(UNSAFE, " ");
}

export function printableLine(text: string): string {
  return printable(text).replace(/[\n\t]/g, " ");
}

/** It reads back unchanged. JSON itself escapes only some of those characters. */
export function printableJson(value: unknown): string {
  return escapeUnits(JSON.stringify(value, null, 2), UNSAFE);
}
