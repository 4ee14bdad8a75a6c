import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze } from "@/lib/analysis/analyze";
import { analyzeComment } from "@/lib/analysis/analyze-comment";
import { analyzeFile } from "@/lib/analysis/analyze-file";
import { checklist } from "@/lib/analysis/checklist";
import { demangle } from "@/lib/analysis/demangle";
import { findSightings } from "@/lib/analysis/sightings/find-sightings";
import { signCrashes } from "@/lib/analysis/signature/sign-crashes";
import { suggestTitle } from "@/lib/analysis/suggest-title";
import { AWKWARD_TEXTS, fuzzRuns, mutated } from "@/lib/testing/fuzzing";

const CASES = new URL("../../lib/analysis/cases/", import.meta.url);
const read = (path) => readFileSync(new URL(path, CASES), "utf8");
const TEXTS = [
  ...readdirSync(CASES, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".txt"))
    .map(read),
  ...read("comments.jsonl")
    .trim()
    .split("\n")
    .filter((_, index) => index % 4 === 0)
    .map((line) => JSON.parse(line).text),
];

const piece = fc.oneof(
  fc.constantFrom(...AWKWARD_TEXTS, "```", "<br>", " \\\n", "\\n", "> ", "|", "&lt;", "<", "(", "`", "::"),
  fc.noBias(fc.constantFrom(...TEXTS.flatMap((text) => text.split("\n")).map((line) => `\n${line}\n`))),
);

function readEveryWay(text) {
  const report = analyze(text);
  return {
    analyses: [report, analyzeComment(text), analyzeFile("kernel.ll", text)],
    sightings: findSightings(text),
    signatures: signCrashes(report.crashes, report),
    title: suggestTitle(report),
    checklist: checklist(text, report, []),
    name: demangle(report.function ?? ""),
  };
}

function isStorable(value) {
  if (typeof value === "string") return value.isWellFormed() && !value.includes("\0");
  if (typeof value === "number") return Math.abs(value) < 2 ** 31;
  if (typeof value === "function") return false;
  return Object.values(value ?? {}).every(isStorable);
}

test("a damaged report or comment is read the same way twice, within its bounds, and can be stored", () => {
  fc.assert(
    fc.property(mutated(TEXTS, piece), (text) => {
      const result = readEveryWay(text);
      for (const { evidence, conflicts, crashes } of result.analyses) {
        for (const { span } of [...Object.values(evidence), ...conflicts.map((each) => each.evidence), ...crashes]) {
          expect(0 <= span.start && span.start <= span.end && span.end <= text.length).toBe(true);
        }
      }
      expect(Object.entries(result).filter(([, value]) => !isStorable(value))).toEqual([]);
      // Sightings reuse the latest reading, and must not depend on it.
      analyze("");
      expect(findSightings(text)).toEqual(result.sightings);
      expect(readEveryWay(text)).toEqual(result);
    }),
    fuzzRuns(100),
  );
});
