import type { FactName, Facts, FailureKind, Symptom } from "@/lib/analysis/types";

export const FACT_LABELS: Record<FactName, string> = {
  symptom: "Symptom",
  targets: "Target",
  rocmVersion: "ROCm version",
  pass: "Failing pass",
  kind: "Failure kind",
  message: "Message",
  tool: "Tool",
  llvmMajor: "LLVM version",
  optLevel: "Optimisation",
  function: "Function",
  topFrame: "Top frame",
};

export const FACT_NAMES = Object.keys(FACT_LABELS) as FactName[];

export const NO_FACTS: Facts = {
  symptom: null,
  targets: [],
  rocmVersion: null,
  pass: null,
  kind: null,
  message: null,
  tool: null,
  llvmMajor: null,
  optLevel: null,
  function: null,
  topFrame: null,
};

export const SYMPTOM_LABELS: Record<Symptom, string> = {
  crash: "Crash",
  "compile-error": "Compile error",
  "wrong-result": "Wrong result",
  "runtime-fault": "Run-time fault",
  hang: "Hang",
  slow: "Slow",
};

export const KIND_LABELS: Record<FailureKind, string> = {
  assertion: "Assertion",
  unreachable: "Unreachable",
  verifier: "Verifier error",
  "fatal-error": "Fatal error",
  signal: "Signal",
  diagnostic: "Diagnostic",
  "runtime-fault": "Run-time fault",
};

/** A fact as a person would type it; empty when it is unknown. */
export function factText(value: Facts[FactName]): string {
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

export function hasFacts(facts: Facts): boolean {
  return FACT_NAMES.some((name) => factText(facts[name]) !== "");
}
