import { demangle } from "@/lib/analysis/demangle";
import type { Analysis, FactName } from "@/lib/analysis/types";
import { FACT_LABELS, FACT_NAMES, factText, hasFacts } from "@/lib/facts/fact-names";
import { printableLine } from "./printable";

const LABEL_WIDTH = 15;

export function row(label: string, value: string): string {
  return printableLine(`${label.padEnd(LABEL_WIDTH)}${value}`);
}

function factRows(analysis: Analysis, name: FactName): string[] {
  const value = factText(analysis[name]);
  if (value === "") return [];
  const evidence = analysis.evidence[name];
  const shown = name === "function" ? demangle(value) : value;
  return [
    row(FACT_LABELS[name], evidence ? `${shown}  (line ${evidence.line})` : shown),
    ...analysis.conflicts
      .filter(({ fact }) => fact === name)
      .map(({ value, evidence }) => row("", `but the ${evidence.source} says ${value}  (line ${evidence.line})`)),
  ];
}

export function formatAnalysis(analysis: Analysis): string {
  if (!hasFacts(analysis)) {
    return "No compiler failure, GPU target or version found. Compilers write to standard error: pipe with 2>&1.";
  }
  const { crashes, flags, command, cudaVersion, frameworks } = analysis;
  const details: [string, string | null | undefined][] = [
    ["Source", crashes[0]?.site],
    ["CUDA version", cudaVersion],
    ["Frameworks", frameworks.map(({ name, version }) => `${name} ${version}`).join(", ")],
    ["Notable flags", flags.join(" ")],
    ["Command", command && command.length > 300 ? `${command.slice(0, 300)}…` : command],
  ];
  return [
    ...FACT_NAMES.flatMap((name) => factRows(analysis, name)),
    ...details.flatMap(([label, value]) => (value ? row(label, value) : [])),
    ...crashes
      .slice(1)
      .map(({ kind, message, pass }) => row("Also failed", [message ?? kind, pass].filter(Boolean).join(" in "))),
  ].join("\n");
}
