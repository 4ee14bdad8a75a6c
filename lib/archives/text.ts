import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export const SAMPLE_BYTES: number = 8192;
const MAX_UNREADABLE_SHARE: number = 0.1;
/** Lets a short log hold a stray NUL or a few Latin-1 letters. */
const STRAY_CHARACTERS: number = 2;

/** Controls that terminals do not use (bell to carriage return and escape are), and undecodable bytes. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what is counted
const UNREADABLE: RegExp = /[\x00-\x06\x0e-\x1a\x1c-\x1f\x7f\ufffd]/g;

/** The WHATWG "decode" algorithm: UTF-8, unless a byte-order mark says UTF-16. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** Judges a file by its first bytes; pass 8 KB where there are that many. */
export function looksLikeText(head: Uint8Array): boolean {
  const sample: string = decodeText(head.subarray(0, SAMPLE_BYTES));
  const unreadable: number = sample.match(UNREADABLE)?.length ?? 0;
  return unreadable <= Math.max(STRAY_CHARACTERS, sample.length * MAX_UNREADABLE_SHARE);
}
