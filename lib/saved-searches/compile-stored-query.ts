import type { Viewer } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import { type CompiledQuery, compileQuery } from "@/lib/search/compile-query";
import { QueryMistake } from "@/lib/search/query-mistake";

/** Null if the syntax or the catalog has since made the query faulty, which must not stop anyone's change. */
export function compileStoredQuery(tx: Transaction, viewer: Viewer, query: string): Promise<CompiledQuery | null> {
  return compileQuery(viewer, query, tx).catch((error: unknown) => {
    if (error instanceof QueryMistake) return null;
    throw error;
  });
}
