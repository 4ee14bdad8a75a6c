import type { Analysis } from "@/lib/analysis/types";

/** What was learnt by reading an attachment, which may be an archive. */
export interface FileContents {
  /** The text files that gave facts, those with a failure first. */
  files: { path: string; analysis: Analysis }[];
  hasReproducer: boolean;
  /** The paths of the files that a compiler can take. */
  programs: string[];
  /** The kinds of secret found, never the secrets. */
  secrets: string[];
  /** Why some of it was not read. */
  cutShort: string | null;
}
