import { processorId } from "../catalog/targets";
import type { Analysis } from "./types";

export function analyze(text: string): Analysis {
  const read = (pattern: RegExp): string | null => pattern.exec(text)?.[1] ?? null;
  const target = processorId(read(/\b(gfx[\da-f]{3,4}|sm_\d{2,3}[af]?)\b/) ?? "");
  const assertion = read(/Assertion `(.{1,500})' failed/);
  const fatalError = read(/LLVM ERROR: (.{1,500})/);
  const kind = assertion ? "assertion" : fatalError ? "fatal-error" : text.includes("Stack dump:") ? "signal" : null;
  return {
    symptom: kind && "crash",
    kind,
    message: assertion ?? fatalError,
    targets: target ? [target] : [],
    rocmVersion: read(/rocm?[- ](\d+\.\d+(?:\.\d+)?)/i),
    llvmMajor: Number(read(/clang version (\d+)/)) || null,
    pass: read(/Running pass '(.{1,100})' on function/),
    function: read(/on function '@([^'\n]{1,2000})'/),
    tool: null,
    optLevel: null,
    topFrame: null,
    targetFeatures: [],
    cudaVersion: null,
    frameworks: [],
    compilerCommit: null,
    command: null,
    flags: [],
    crashes: [],
    evidence: {},
    conflicts: [],
  };
}
