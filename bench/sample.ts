import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import type { Random } from "./random";

export interface SourceIssue {
  number: number;
  title: string;
  body: string;
  state: "OPEN" | "CLOSED";
  createdAt: string;
  confidential?: boolean;
  labels: { name: string }[];
  comments: { body: string }[];
}

export interface Crash extends SourceIssue {
  kernel: string;
  target: string;
  rocm: string;
  pass: string;
}

export interface Word {
  word: string;
  holders: SourceIssue[];
}

/** What parameters are drawn from, and answers are held against. It comes from the file, not from the tracker. */
export interface Sample {
  count: number;
  longThread: SourceIssue;
  last: SourceIssue;
  /** Those that everyone may see. */
  issues: SourceIssue[];
  crashes: Crash[];
  /** Crashes with the same stack as another. */
  repeated: Crash[];
  commonest: Word;
  /** Each is in at most half of the issues: Gitea fails on a search with more than 65,535 matches. */
  common: Word[];
}

const SAMPLE_SIZE = 4000;
const COMMON_WORDS = 6;

function asCrash(issue: SourceIssue): Crash[] {
  const patterns = [/(\w+_kernel)\.hip/, /-target-cpu (gfx\w+)/, /\/opt\/rocm-([\d.]+)/, /pass '(.+)' on function/];
  const [kernel, target, rocm, pass] = patterns.map((pattern) => pattern.exec(issue.body)?.[1]);
  return kernel && target && rocm && pass ? [{ ...issue, kernel, target, rocm, pass }] : [];
}

function groupBy<Item>(items: Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/** The words of titles, the most widespread first. Those that only dumps hold are left out. */
function rankWords(issues: SourceIssue[]): Word[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\b[a-z]{5,}\b/g) ?? [];
  const inTitles = new Set(issues.flatMap(({ title }) => wordsOf(title)));
  const groups = groupBy(issues, ({ title, body, comments }) =>
    wordsOf([title, body, ...comments.map((comment) => comment.body)].join(" ")).filter((word) => inTitles.has(word)),
  );
  return Array.from(groups, ([word, holders]) => ({ word, holders })).sort(
    (a, b) => b.holders.length - a.holders.length,
  );
}

/** Samples the whole file evenly, so that old issues are asked for as often as new ones. */
export async function readSample(file: string, random: Random): Promise<Sample> {
  const lines: string[] = [];
  let [count, first, last] = [0, "", ""];
  for await (const line of createInterface({ input: createReadStream(file) })) {
    if (count++ === 0) first = line;
    else {
      const slot = lines.length < SAMPLE_SIZE ? lines.length : random.below(count);
      // A copy, since a slice would keep its whole chunk of the file in memory.
      if (slot < SAMPLE_SIZE) lines[slot] = Buffer.from(line).toString();
    }
    last = line;
  }
  const issues = lines.map((line): SourceIssue => JSON.parse(line)).filter(({ confidential }) => !confidential);
  const crashes = issues.flatMap(asCrash);
  const byStack = groupBy(crashes, ({ body }) => [String(body.match(/llvm::[\w:]+/g))]);
  const words = rankWords(issues);
  return {
    count,
    longThread: JSON.parse(first),
    last: JSON.parse(last),
    issues,
    crashes,
    repeated: [...byStack.values()].filter((group) => group.length > 1).flat(),
    commonest: words[0] ?? assert.fail(`${file} holds too few issues.`),
    common: words.filter(({ holders }) => holders.length <= issues.length / 2).slice(0, COMMON_WORDS),
  };
}
