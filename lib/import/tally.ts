import type { AddedIssue } from "./add-issues";

export interface Tally {
  /** Issues read so far, whatever became of them. */
  read: number;
  added: number;
  comments: number;
  renumbered: number;
  confidential: number;
  withTarget: number;
  withVersion: number;
  withPass: number;
  /** Issues where a change at the source met one made here. */
  keptLocal: number;
  deletedHere: number;
  pullRequests: number;
  faults: number;
  /** Comments that records count, and that no file has brought. */
  missingComments: number;
  files: number;
  /** The addresses of issues whose comments gh may have cut. */
  cut: string[];
  /** The issues that were added or updated. */
  touched: Set<number>;
}

export function newTally(): Tally {
  return {
    ...{ read: 0, added: 0, comments: 0, renumbered: 0, confidential: 0 },
    ...{ withTarget: 0, withVersion: 0, withPass: 0 },
    ...{ keptLocal: 0, deletedHere: 0, pullRequests: 0, faults: 0, missingComments: 0, files: 0 },
    cut: [],
    touched: new Set(),
  };
}

export function countAdded(tally: Tally, { source, issue, derived }: AddedIssue): void {
  const { targets, rocmVersion, llvmMajor, pass } = derived.facts.issue;
  tally.added++;
  tally.touched.add(issue.number);
  tally.comments += source.comments.length;
  if (issue.number !== source.number) tally.renumbered++;
  if (source.confidential) tally.confidential++;
  if (targets.length > 0) tally.withTarget++;
  if ((rocmVersion ?? llvmMajor) !== null) tally.withVersion++;
  if (pass !== null) tally.withPass++;
}
