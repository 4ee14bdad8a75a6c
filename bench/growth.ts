import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { GCProfiler, getHeapStatistics, type HeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { analyze } from "@/lib/analysis/analyze";
import { maskSecrets } from "@/lib/analysis/secrets";
import { findSightings } from "@/lib/analysis/sightings/find-sightings";
import { readFiles } from "@/lib/archives/read-files";
import { textsOf } from "@/lib/import/add-issues";
import { readRecords } from "@/lib/import/read-file";
import { deriveIssue } from "@/lib/issues/derive-issue";
import { LIMITS, MEBIBYTE } from "@/lib/limits";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { searchRows } from "@/lib/search/index-texts";
import { parseQuery } from "@/lib/search/parse-query";
import { QueryMistake } from "@/lib/search/query-mistake";
import { TERM_KEYS } from "@/lib/search/term-help";
import { crashLog } from "@/lib/testing/crash-log";
import { ghComment, ghIssue } from "@/lib/testing/github-records";
import type { Rows, Table } from "./table";

/** What a text of each shape repeats. */
const SHAPES: Record<string, string> = {
  "Crash logs": crashLog(),
  "One line of words": "hipcc fails on gfx90a with ROCm 6.2, ",
  "One word": "a",
  "Tiny lines": "a\n",
  "Blank lines": "\n",
  Frames: " #1 0x000055d0c1a02000 llvm::SelectionDAG::getNode(unsigned int) (llc+0x1a02000)\n",
  Punctuation: "*_[(<`\\",
  "Open brackets": "[",
  "Colour codes": "\x1b[1;31m",
  Accents: "\u0301\u0316",
  "Nested quotes": `${"> ".repeat(40)}a\n\n`,
  "Nested lists": `${"- ".repeat(40)}a\n`,
  "Table rows": "|gfx90a|6.2|fails|\n|-|-|-|\n",
  "Near secrets": "TOKEN=$A curl --password ://a:",
};

type Work = () => unknown;

interface Subject {
  /** In characters. The larger input has ten times as many. */
  usual: number;
  /** Does what is not to be measured, and gives the work. */
  prepare(text: string): Work | Promise<Work>;
}

function parseOrRefuse(query: string): void {
  try {
    parseQuery(query, TERM_KEYS);
  } catch (error) {
    if (!(error instanceof QueryMistake)) throw error;
  }
}

const inPieces = (text: string, length: number): string[] => text.match(new RegExp(`.{1,${length}}`, "gs")) ?? [];

/** A .tar.gz with a file for every 4,000 characters. */
async function prepareArchive(text: string): Promise<Work> {
  const tar = pack();
  for (const [index, content] of inPieces(text, 4000).entries()) tar.entry({ name: `${index}.log` }, content);
  tar.finalize();
  const archive = gzipSync(await buffer(Readable.from(tar)), { level: 1 });
  return async () => {
    for await (const _ of readFiles("logs.tar.gz", archive));
  };
}

/** An issue with a comment for every 1,000 characters, up to where it is written to the database. */
function prepareImport(text: string): Work {
  const comments = inPieces(text, 1000).map((body, id) => ghComment(id, body));
  const file = Buffer.from(JSON.stringify(ghIssue("acme/compiler", 1, { comments })));
  return async () => {
    for await (const record of readRecords("issues.json", Readable.from([file]))) {
      if (record.type !== "issue") throw new Error("The record was not read.");
      deriveIssue(textsOf(record.issue));
    }
  };
}

const analyzeWithSightings = (text: string) => () => [analyze(text), findSightings(text)];

const SUBJECTS: Record<string, Subject> = {
  "Analysing a report": { usual: 10_000, prepare: analyzeWithSightings },
  "Analysing a log": { usual: MEBIBYTE, prepare: analyzeWithSightings },
  "Masking secrets": { usual: 100_000, prepare: (text) => () => maskSecrets(text) },
  "Rendering Markdown": { usual: 100_000, prepare: (text) => () => Buffer.byteLength(renderMarkdown(text)) },
  "Indexing for search": { usual: 100_000, prepare: (text) => () => searchRows({ body: text }) },
  "Parsing a query": { usual: LIMITS.queryLength / 10, prepare: (text) => () => parseOrRefuse(text) },
  "Unpacking an archive": { usual: MEBIBYTE, prepare: prepareArchive },
  "Importing an issue": { usual: 10_000, prepare: prepareImport },
};

const LEAST_TIMED_MS = 100;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The mean CPU time of a call, and the most memory in use during one, garbage included. */
async function measure(work: Work, collect: () => void): Promise<{ ms: number; megabytes: number }> {
  await work();
  // Lets go of the last text that a pattern matched, and waits for buffers, which are freed in the background.
  /./.test(".");
  collect();
  await setTimeout(20);
  collect();
  const { used_heap_size: heap, external_memory: external } = getHeapStatistics();
  const profiler = new GCProfiler();
  profiler.start();
  await work();
  const end = getHeapStatistics();
  const inUse = ({ usedHeapSize, externalMemory }: HeapStatistics): number => usedHeapSize + externalMemory;
  const peaks = profiler.stop().statistics.map(({ beforeGC }) => inUse(beforeGC.heapStatistics));
  const peak = Math.max(end.used_heap_size + end.external_memory, ...peaks);

  const start = cpuMs();
  let calls = 0;
  for (; cpuMs() - start < LEAST_TIMED_MS; calls++) await work();
  return { ms: (cpuMs() - start) / calls, megabytes: (peak - heap - external) / MEBIBYTE };
}

/** Goes through a buffer, as a real input does, so that the string is flat before it is timed. */
function fill(unit: string, length: number): string {
  return Buffer.from(unit.repeat(Math.ceil(length / unit.length)).slice(0, length)).toString();
}

/** A table for each subject, which sets every shape at its usual size beside ten times that. */
export async function measureGrowth(only: RegExp = /./): Promise<Table[]> {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const tables: Table[] = [];
  for (const [title, { usual, prepare }] of Object.entries(SUBJECTS).filter(([title]) => only.test(title))) {
    const rows: Rows = {};
    for (const [shape, unit] of Object.entries(SHAPES)) {
      // The larger comes first, so that the smaller does not pay for warming up.
      const large = await measure(await prepare(fill(unit, 10 * usual)), collect);
      const small = await measure(await prepare(fill(unit, usual)), collect);
      rows[shape] = {
        ms: small.ms,
        "ms at 10×": large.ms,
        "Time ratio": large.ms / small.ms,
        MB: small.megabytes,
        "MB at 10×": large.megabytes,
        "Memory ratio": large.megabytes / small.megabytes,
      };
    }
    tables.push({ title: `${title}, ${usual.toLocaleString("en")} characters`, rows });
  }
  return tables;
}
