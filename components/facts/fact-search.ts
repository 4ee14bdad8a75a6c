import type { FactName } from "@/lib/analysis/types";
import { quote, searchUrl, term } from "@/lib/search/edit-query";

const TERMS: Record<Exclude<FactName, "message">, string> = {
  symptom: "symptom",
  targets: "target",
  rocmVersion: "rocm",
  pass: "pass",
  kind: "kind",
  tool: "tool",
  llvmMajor: "llvm",
  optLevel: "opt",
  function: "function",
  topFrame: "frame",
};

const MAX_VALUE_LENGTH = 400;

function factTerm(name: FactName, value: string): string {
  // A long value is cut after a whole word, so that what is left still matches.
  const start = value.length > MAX_VALUE_LENGTH ? value.slice(0, MAX_VALUE_LENGTH).replace(/\W\w*$/, "") : value;
  return name === "message" ? quote(start) : term(TERMS[name], start);
}

export function factSearchUrl(name: FactName, value: string): string {
  return searchUrl(factTerm(name, value));
}
