import { analyze } from "@/lib/analysis/analyze";
import { hasReproducer } from "@/lib/analysis/reproducer";
import { Prisma } from "@/lib/db/generated/client";
import { toJson } from "@/lib/db/json";
import { hasFacts } from "@/lib/facts/fact-names";

export interface CommentReading {
  /** The value of the comment's column. */
  analysis: Prisma.InputJsonValue | typeof Prisma.DbNull;
  /** Most comments do not, and then the facts need no rebuilding. */
  bearsOnFacts: boolean;
}

export function readComment(body: string): CommentReading {
  const analysis = analyze(body);
  const bearsOnFacts = hasFacts(analysis) || hasReproducer(body);
  return { analysis: bearsOnFacts ? toJson(analysis) : Prisma.DbNull, bearsOnFacts };
}
