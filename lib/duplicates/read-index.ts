import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { PREPARED } from "@/lib/db/prepared";
import type { Profile } from "./profile";

/** The issues read for each term, newest first. It bounds a look-up whatever the tracker's size. */
export const ISSUES_PER_TERM = 24;
/** Read from each end: the oldest is likely the original, and the newest shows the present state. */
const ISSUES_PER_SIGNATURE = 5;

export interface IndexHits {
  lastNumber: number;
  /** For each of the profile's terms, in their order. */
  byTerm: number[][];
  bySignature: number[];
}

/**
 * `allowed` is a condition on the issue `i`. It applies before each limit, so that an issue which is left out
 * neither takes a place nor makes a term look common. OFFSET 0 keeps it a look-up by number for each row.
 */
export async function readIndex({ terms, crashes }: Profile, allowed: Prisma.Sql): Promise<IndexHits> {
  const ids = crashes.flatMap(({ signatures }) => signatures.flatMap(({ id, isSpecific }) => (isSpecific ? id : [])));
  const [{ hits }] = await db().$queryRaw<[{ hits: IndexHits }]>`${PREPARED}
    SELECT json_build_object(
      'lastNumber', (SELECT last_issue_number FROM tracker),
      'byTerm', (
        SELECT coalesce(json_agg(ARRAY(
          SELECT t.issue_number FROM match_terms t
          WHERE t.key = wanted.key
            AND EXISTS (SELECT FROM issues i WHERE i.number = t.issue_number AND ${allowed} OFFSET 0)
          ORDER BY t.issue_number DESC LIMIT ${ISSUES_PER_TERM}
        ) ORDER BY wanted.position), '[]')
        FROM unnest(${terms.map(({ key }) => key)}::int[]) WITH ORDINALITY AS wanted (key, position)
      ),
      'bySignature', ARRAY(
        SELECT DISTINCT ends.issue_number FROM unnest(${ids}::text[]) AS wanted (id), LATERAL (
          WITH signed AS NOT MATERIALIZED (
            SELECT s.issue_number FROM issue_signatures s
            WHERE s.signature_id = wanted.id
              AND EXISTS (SELECT FROM issues i WHERE i.number = s.issue_number AND ${allowed} OFFSET 0)
          )
          (SELECT * FROM signed ORDER BY 1 LIMIT ${ISSUES_PER_SIGNATURE})
          UNION ALL (SELECT * FROM signed ORDER BY 1 DESC LIMIT ${ISSUES_PER_SIGNATURE})
        ) ends
      )
    ) AS hits`;
  return hits;
}
