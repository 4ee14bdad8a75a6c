import { analyzeComment } from "@/lib/analysis/analyze-comment";
import { hasReproducer } from "@/lib/analysis/reproducer";
import type { FactName } from "@/lib/analysis/types";
import { Prisma } from "@/lib/db/generated/client";
import { toJson } from "@/lib/db/json";
import { FACT_NAMES, factText } from "@/lib/facts/fact-names";

export interface CommentReading {
  /** The value of the comment's column. */
  analysis: Prisma.InputJsonValue | typeof Prisma.DbNull;
  /** The facts that it gives. */
  facts: FactName[];
  /** It holds a failure or a reproducer, which count even where they fill no gap. */
  hasOutputOrCode: boolean;
}

export function readComment(body: string): CommentReading {
  const analysis = analyzeComment(body);
  const facts = FACT_NAMES.filter((name) => factText(analysis[name]) !== "");
  const hasOutputOrCode = analysis.crashes.length > 0 || hasReproducer(body);
  return { analysis: facts.length > 0 || hasOutputOrCode ? toJson(analysis) : Prisma.DbNull, facts, hasOutputOrCode };
}
