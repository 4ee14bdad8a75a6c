import { analyzeComment } from "@/lib/analysis/analyze-comment";
import { hasReproducer } from "@/lib/analysis/reproducer";
import type { FactName } from "@/lib/analysis/types";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { toJson } from "@/lib/db/json";
import { FACT_NAMES, factText } from "@/lib/facts/fact-names";
import { indexTexts } from "@/lib/search/index-texts";
import { type CommentText, commentRows, syncSightings } from "@/lib/sightings/store-sightings";
import { countedText } from "./counted-text";

export interface CommentReading {
  /** The value of the comment's column. */
  analysis: Prisma.InputJsonValue | typeof Prisma.DbNull;
  /** The facts that it gives. */
  facts: FactName[];
  /** It holds a failure or a reproducer, which count even where they fill no gap. */
  hasOutputOrCode: boolean;
}

export function readComment(text: string): CommentReading {
  const body = countedText(text);
  const analysis = analyzeComment(body);
  const facts = FACT_NAMES.filter((name) => factText(analysis[name]) !== "");
  const hasOutputOrCode = analysis.crashes.length > 0 || hasReproducer(body);
  return { analysis: facts.length > 0 || hasOutputOrCode ? toJson(analysis) : Prisma.DbNull, facts, hasOutputOrCode };
}

/** Rebuilds all that is derived from a stored comment. A hidden one gives nothing. The caller refreshes the facts. */
export async function rereadComment(tx: Transaction, comment: CommentText & { hidden: boolean }): Promise<void> {
  const { id, issueNumber, hidden } = comment;
  const body = hidden ? "" : countedText(comment.body);
  await tx.comment.updateMany({ where: { id }, data: { analysis: readComment(body).analysis } });
  await tx.searchText.deleteMany({ where: { commentId: id } });
  await indexTexts(tx, issueNumber, { comment: body }, id);
  await syncSightings(
    tx,
    hidden ? { commentId: id } : { commentId: id, source: "comment" },
    commentRows({ ...comment, body }),
  );
}
