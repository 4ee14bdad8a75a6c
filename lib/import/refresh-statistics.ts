import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";

/**
 * After a large import the planner's statistics are stale, the text indexes have lists pending and no page is
 * known to be all visible. A table at a time, so that the embedded database answers others in between.
 */
export async function refreshStatistics(): Promise<void> {
  const tables = await db().$queryRaw<{ name: string }[]>`
    SELECT oid::regclass::text AS name FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND pg_relation_size(oid) > 0`;
  for (const { name } of tables) await db().$executeRaw`VACUUM (ANALYZE) ${Prisma.raw(name)}`;
}
