import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { visibleIssues } from "@/lib/issues/visibility";
import { term } from "@/lib/search/edit-query";
import type { Tally } from "./tally";

const SIGNATURES_SHOWN = 10;

/**
 * The signatures that the most open issues hold, their duplicates' included, as in `signatureHolders`.
 * A crash has several, so one is listed only if it is the best of a crash in its latest report.
 */
export async function countSignatures(viewer: Viewer): Promise<Tally[]> {
  const rows = await db().$queryRaw<{ id: string; name: string; count: number }[]>`
    WITH RECURSIVE originals (number, source) AS (
      SELECT duplicate_of, number FROM issues WHERE duplicate_of IS NOT NULL AND NOT confidential
      UNION
      SELECT d.duplicate_of, o.source FROM originals o JOIN issues d ON d.number = o.number
      WHERE d.duplicate_of IS NOT NULL AND NOT d.confidential
    ), held AS (
      SELECT g.signature_id AS id, i.number AS source
      FROM issues i JOIN issue_signatures g ON g.issue_number = i.number
      WHERE i.state = 'open' AND ${visibleIssues(viewer)}
      UNION ALL
      SELECT g.signature_id, max(o.source)
      FROM originals o JOIN issues i ON i.number = o.number JOIN issue_signatures g ON g.issue_number = o.source
      WHERE i.state = 'open' AND ${visibleIssues(viewer)}
        AND NOT EXISTS (SELECT FROM issue_signatures WHERE signature_id = g.signature_id AND issue_number = i.number)
      GROUP BY g.signature_id, i.number
    )
    SELECT id, (SELECT name FROM signatures WHERE id = ranked.id) AS name, count
    FROM (
      SELECT id, count(*)::int AS count, max(source) AS latest FROM held
      GROUP BY id ORDER BY count DESC, latest DESC LIMIT ${SIGNATURES_SHOWN * 20}
    ) ranked
    WHERE (
      SELECT jsonb_path_query_array(crashes, '$[*].signatures[0].id') @> to_jsonb(ranked.id)
      FROM match_profiles WHERE issue_number = latest)
    ORDER BY count DESC, latest DESC LIMIT ${SIGNATURES_SHOWN}`;
  return rows.map(({ id, name, count }) => ({ name, count, query: `is:open ${term("signature", id)}` }));
}
