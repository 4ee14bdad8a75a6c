import type { Facts } from "@/lib/analysis/types";
import { passKey } from "@/lib/catalog/passes";
import { rocmKey } from "@/lib/catalog/rocm-versions";
import type { Issue, Prisma, Report } from "@/lib/db/generated/client";
import type { CombinedFacts } from "./combine-facts";

type IssueFacts = "symptom" | "kind" | "targets" | "rocmVersion" | "llvmMajor" | "pass" | "tool" | "optLevel";
type ReportFacts = "message" | "function" | "topFrame";

export interface FactRows {
  issue: Pick<Issue, IssueFacts | "passKey" | "flags">;
  report: Pick<Report, ReportFacts>;
  sightings: Prisma.SightingCreateManyIssueInput[];
}

/** Spreads an issue's facts over the columns and rows that lists and searches read. */
export function factRows({ facts, details }: CombinedFacts): FactRows {
  const { message, function: functionName, topFrame, ...short } = facts;
  const { targets, rocmVersion, llvmMajor, optLevel } = facts;
  const isPlaced = targets.length > 0 || rocmVersion !== null || llvmMajor !== null;
  const where = { rocmVersion, rocmKey: rocmVersion ? rocmKey(rocmVersion) : null, llvmMajor, optLevel };
  return {
    issue: { ...short, passKey: facts.pass && passKey(facts.pass), flags: details.flags },
    report: { message, function: functionName, topFrame },
    sightings: isPlaced
      ? (targets.length > 0 ? targets : [null]).map((target) => ({ outcome: "fails", target, ...where }))
      : [],
  };
}

export type FactColumns = Pick<Issue, IssueFacts> & Pick<Report, ReportFacts>;

/** The columns are text, and hold only what `factRows` wrote. */
export function factsFromColumns(columns: FactColumns): Facts {
  const { symptom, kind, targets, rocmVersion, llvmMajor, pass, tool, optLevel, message, topFrame } = columns;
  const facts = { symptom, kind, message, targets, rocmVersion, llvmMajor, pass, tool, optLevel, topFrame };
  return { ...facts, function: columns.function } as Facts;
}
