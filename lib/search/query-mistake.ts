import { closest, distance } from "fastest-levenshtein";
import type { Span } from "@/lib/analysis/types";
import { Refusal } from "@/lib/errors";

/** A fault in a query, with its place and, where there is a likely one, what to put there. */
export class QueryMistake extends Refusal {
  constructor(
    problem: string,
    readonly span: Span,
    readonly replacement: string | null = null,
  ) {
    super("invalid", replacement === null ? problem : `${problem} Did you mean ${replacement}?`);
  }
}

/** The choice that `typed` is a slip of the finger away from. */
export function nearMiss(typed: string, choices: readonly string[]): string | null {
  if (choices.length === 0) return null;
  const swapped = choices.find(
    (choice) => distance(typed, choice) === 2 && [...choice].sort().join() === [...typed].sort().join(),
  );
  const nearest = closest(typed, choices);
  return distance(typed, nearest) <= (typed.length > 7 ? 2 : 1) ? nearest : (swapped ?? null);
}
