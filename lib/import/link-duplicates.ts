import { db } from "@/lib/db/client";
import { settleOriginal } from "@/lib/issues/settle";
import { withoutNotifying } from "@/lib/notifications/record-activity";
import { findImported } from "./snapshot";

/** Gives an exported duplicate its original, once both are in. It never replaces one, and makes no circle. */
export function linkDuplicate(address: string, originalAddress: string): Promise<void> {
  return withoutNotifying(() =>
    db().$transaction(async (tx) => {
      const known = await findImported(tx, [address, originalAddress]);
      const [duplicate, original] = [known.get(address), known.get(originalAddress)];
      if (!duplicate || !original || original.isDeleted) return;
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('duplicates'))`;
      const linked = await tx.$executeRaw`
        WITH RECURSIVE chain (number) AS (
          SELECT ${original.issueNumber}::int UNION SELECT duplicate_of FROM issues JOIN chain USING (number) WHERE duplicate_of IS NOT NULL
        )
        UPDATE issues SET duplicate_of = ${original.issueNumber}, regression_of = NULL
        WHERE number = ${duplicate.issueNumber} AND state_reason = 'duplicate' AND duplicate_of IS NULL
          AND number NOT IN (SELECT number FROM chain)`;
      if (linked > 0) await settleOriginal(tx, original.issueNumber);
    }),
  );
}
