/** LLVM's bot calls a team to an issue with a copy of the whole report. */
const REPEATED_REPORT = /^\s{0,20}@[\w-]{1,39}\/issue-subscribers-[^\n]{1,100}\n\s{0,20}(?:Author: |<details>)/;

/** The part of a comment that gives facts, sightings and search terms. A repeat of the report gives none. */
export function countedText(body: string): string {
  return REPEATED_REPORT.test(body) ? "" : body;
}
