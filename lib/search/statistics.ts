import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";

/** Postgres's own estimates. They choose how an answer is found, and a stale one costs only time. */
export interface Statistics {
  issues: number;
  /** For the most frequent lexemes, the share of all texts that hold each. */
  shares: Map<string, number>;
  /** About a hundred, evenly spread. */
  symbols: string[];
}

const KEPT_MS = 30_000;

let kept: { statistics: Promise<Statistics>; until: number } | undefined;

async function readStatistics(): Promise<Statistics> {
  const of = (table: string, column: string): Prisma.Sql =>
    Prisma.sql`schemaname = current_schema() AND tablename = ${table} AND attname = ${column}`;
  const [{ issues, shares, symbols }] = await db().$queryRaw<
    [{ issues: number; shares: [string, number][] | null; symbols: string[] | null }]
  >`
    SELECT (SELECT reltuples::float8 FROM pg_class WHERE oid = 'issues'::regclass) AS issues,
      (SELECT histogram_bounds::text::text[] FROM pg_stats WHERE ${of("symbols", "text")}) AS symbols,
      (
        SELECT json_agg(json_build_array(lexeme, share))
        FROM pg_stats, unnest(most_common_elems::text::text[], most_common_elem_freqs) AS common (lexeme, share)
        WHERE ${of("search_texts", "words")} AND lexeme IS NOT NULL
      ) AS shares`;
  return { issues, shares: new Map(shares), symbols: symbols ?? [] };
}

export function statistics(): Promise<Statistics> {
  if (!kept || kept.until < Date.now()) {
    const reading = readStatistics();
    kept = { statistics: reading, until: Date.now() + KEPT_MS };
    reading.catch(() => {
      kept = undefined;
    });
  }
  return kept.statistics;
}
