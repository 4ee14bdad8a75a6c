import type { Facts } from "@/lib/analysis/types";
import { passKey } from "@/lib/catalog/passes";
import type { Issue, Report } from "@/lib/db/generated/client";
import type { CombinedFacts } from "./combine-facts";

type IssueFacts = "symptom" | "kind" | "targets" | "rocmVersion" | "llvmMajor" | "pass" | "tool" | "optLevel";
type ReportFacts = "message" | "function" | "topFrame";

export interface FactRows {
  issue: Pick<Issue, IssueFacts | "passKey" | "flags">;
  report: Pick<Report, ReportFacts>;
}

/** Spreads an issue's facts over the columns that lists and searches read. */
export function factRows({ facts, details }: CombinedFacts): FactRows {
  const { message, function: functionName, topFrame, ...short } = facts;
  return {
    issue: { ...short, passKey: facts.pass && passKey(facts.pass), flags: details.flags },
    report: { message, function: functionName, topFrame },
  };
}

export type FactColumns = Pick<Issue, IssueFacts> & Pick<Report, ReportFacts>;

/** The columns are text, and hold only what `factRows` wrote. */
export function factsFromColumns(columns: FactColumns): Facts {
  const { symptom, kind, targets, rocmVersion, llvmMajor, pass, tool, optLevel, message, topFrame } = columns;
  const facts = { symptom, kind, message, targets, rocmVersion, llvmMajor, pass, tool, optLevel, topFrame };
  return { ...facts, function: columns.function } as Facts;
}
