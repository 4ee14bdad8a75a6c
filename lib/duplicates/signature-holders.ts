import { Prisma } from "@/lib/db/generated/client";

/**
 * Selects as `number` the issues that hold one of these signatures, and as `source` the issue whose crash gave it.
 * An original holds those of its duplicates, but learns nothing from a confidential one.
 */
export function signatureHolders(ids: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    WITH RECURSIVE holders (number, source) AS (
      SELECT issue_number, issue_number FROM issue_signatures WHERE signature_id IN (${ids})
      UNION
      SELECT d.duplicate_of, h.source FROM holders h,
        LATERAL (SELECT duplicate_of, confidential FROM issues WHERE number = h.number OFFSET 0) d
      WHERE d.duplicate_of IS NOT NULL AND NOT d.confidential
    )
    SELECT number, source FROM holders`;
}
