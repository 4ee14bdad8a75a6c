// Times the analyzer: npx tsx bench/analysis.ts
import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { analyze } from "../lib/analysis/analyze";
import { analyzeComment } from "../lib/analysis/analyze-comment";
import { maskSecrets } from "../lib/analysis/secrets";
import { findSightings } from "../lib/analysis/sightings/find-sightings";

const MB = 1_000_000;
const CASES = new URL("../lib/analysis/cases/reports/", import.meta.url);
const readCase = (file: string): string => readFileSync(new URL(file, CASES), "utf8");

/** Goes through a buffer, as a real input does, so that the string is flat before it is timed. */
function fill(unit: string, length: number): string {
  return Buffer.from(unit.repeat(Math.ceil(length / unit.length)).slice(0, length)).toString();
}

function medianMs(work: () => unknown, runs: number): number {
  const times = Array.from({ length: runs }, (): number => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[runs >> 1] ?? 0;
}

const analyzeWithSightings = (text: string): unknown => [analyze(text), findSightings(text)];

function print(label: string, text: string, runs: number): void {
  const cell = (work: () => unknown): string => `${medianMs(work, runs).toFixed(2)} ms`.padStart(14);
  console.log(
    label.padEnd(44) +
      cell(() => analyze(text)) +
      cell(() => analyzeWithSightings(text)) +
      cell(() => maskSecrets(text)),
  );
}

const crash = readCase("verify-sdnode-bf16-scraped-page.txt");
const buildStep = [
  "[212/340] /opt/rocm-6.4.0/bin/hipcc -O3 -std=c++20 --offload-arch=gfx90a --offload-arch=gfx942 -I/src/include -o filter.o -c /src/filter.cpp",
  "\x1b[1m/src/filter.cpp:88:10: \x1b[0;1;35mwarning: \x1b[0munused variable 'eps' [-Wunused-variable]",
  "   88 |   double eps = 1e-6;",
  "1 warning generated when compiling for gfx90a.\n",
].join("\n");
const buildLog = (length: number): string =>
  [fill(buildStep, length / 2), crash, fill(buildStep, length / 2)].join("\n");
const reports = readdirSync(CASES)
  .filter((file) => file.endsWith(".txt"))
  .map(readCase);

console.log(`${cpus()[0]?.model}, Node ${process.version}; medians`);
console.log("".padEnd(44) + ["analyze", "+ sightings", "maskSecrets"].map((head) => head.padStart(14)).join(""));
for (const text of Array.from({ length: 10 }, () => reports).flat()) analyzeWithSightings(text);

print(
  "10 KB report: form, build log and two dumps",
  fill(readCase("greedy-segv-ninja-many-offload-archs.txt") + buildStep.repeat(4) + crash, 10_000),
  1_501,
);
print("10 KB of different short reports in a row", fill(reports.join("\n"), 10_000), 1_501);
for (const size of [0.1, 1, 5, 10, 20]) print(`${size} MB build log`, buildLog(size * MB), 5);
print("20 MB build log on one line", buildLog(20 * MB).replaceAll("\n", " "), 3);
print("20 MB of one letter", fill("a", 20 * MB), 3);
print("20 MB of crashes", fill(reports.join("\n"), 20 * MB), 3);

const COMMENTS = {
  "Comment with no GPU or version": "Thanks for the report. Could you attach the preprocessed source? ".repeat(3),
  "Comment with three sightings": "With ROCm 6.2.0 I get the crash on gfx90a and gfx942 but not on gfx1100.",
};
console.log("".padEnd(44) + ["analyzeComment", "findSightings"].map((head) => head.padStart(16)).join(""));
for (const [label, text] of Object.entries(COMMENTS)) {
  const cell = (read: (text: string) => unknown): string =>
    `${medianMs(() => read(text), 2_001).toFixed(3)} ms`.padStart(16);
  console.log(label.padEnd(44) + cell(analyzeComment) + cell(findSightings));
}
