import type { FailureKind } from "../types";

export interface FailureFormat {
  /** What the evidence is called. */
  source: string;
  /** Null for lines that look like a failure and are none. */
  kind: FailureKind | null;
  /** Groups: `message`, `tool`, `site`, `file` with `line`. */
  patterns: RegExp[];
  /** The only program that prints this. */
  tool?: string;
  /** Says only that something failed: the line that says what is elsewhere. */
  isEcho?: boolean;
  /** The message stands on an earlier line. */
  messageAbove?: boolean;
  /** Ordinary words too, so not trusted inside a sentence. */
  needsOwnLine?: boolean;
}

/** The rest of the line. */
export const MESSAGE = /(?<message>.{1,1000})/;

export function message(words: RegExp): string {
  return `(?<message>${words.source})`;
}
