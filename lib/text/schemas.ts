import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { LIMITS } from "@/lib/limits";
import { formatSize } from "./format-size";
import { storable } from "./storable";

export function oneLine(text: string): string {
  return stripVTControlCharacters(storable(text))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

function text(what: string): z.ZodString {
  return z.string({ error: (issue) => `${what} ${issue.input === undefined ? "is missing" : "must be text"}.` });
}

/** One line of text, which may be empty. Colour codes and line breaks from a paste are dropped. */
export function line(what: string, maxLength: number): z.ZodString {
  return text(what).overwrite(oneLine).max(maxLength, `${what} is longer than ${maxLength} characters.`);
}

export function filledLine(what: string, maxLength: number): z.ZodString {
  return line(what, maxLength).min(1, `${what} is empty.`);
}

/** A report or a comment, kept as given. */
export function longText(what: string): z.ZodString {
  return text(what)
    .overwrite(storable)
    .refine((value) => Buffer.byteLength(value) <= LIMITS.bodyBytes, {
      error: `${what} is over the limit of ${formatSize(LIMITS.bodyBytes)}. Attach it as a file instead.`,
      params: { code: "too-large" },
    });
}
