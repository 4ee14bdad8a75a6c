import { db } from "@/lib/db/client";

/** Postgres's own estimates. They choose how an answer is found, and a stale one costs only time. */
export interface Statistics {
  issues: number;
  /** For the most frequent lexemes, the share of all texts that hold each. */
  shares: Map<string, number>;
}

const KEPT_MS = 10_000;

let kept: { statistics: Promise<Statistics>; until: number } | undefined;

async function readStatistics(): Promise<Statistics> {
  const [{ issues, shares }] = await db().$queryRaw<[{ issues: number; shares: [string, number][] | null }]>`
    SELECT (SELECT reltuples::float8 FROM pg_class WHERE oid = 'issues'::regclass) AS issues, (
      SELECT json_agg(json_build_array(lexeme, share))
      FROM pg_stats, unnest(most_common_elems::text::text[], most_common_elem_freqs) AS common (lexeme, share)
      WHERE schemaname = current_schema() AND tablename = 'search_texts' AND attname = 'words' AND lexeme IS NOT NULL
    ) AS shares`;
  return { issues, shares: new Map(shares) };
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
