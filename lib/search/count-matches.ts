import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { LIMITS } from "@/lib/limits";
import type { CompiledQuery } from "./compile-query";
import { statistics } from "./statistics";

export interface StateCounts {
  open: number;
  closed: number;
  /** Counting stopped here, so a count that equals it is a lower bound. */
  cap: number | null;
}

export async function countMatches({ where, isSlowToCount }: CompiledQuery): Promise<StateCounts> {
  const { issues } = await statistics();
  const cap =
    issues > LIMITS.fullyCountedIssues || (isSlowToCount && issues > LIMITS.countedIssues)
      ? LIMITS.countedIssues
      : null;
  const upToCap = (state: Prisma.Sql): Prisma.Sql =>
    Prisma.sql`(SELECT count(*)::int FROM (SELECT FROM issues i WHERE ${where} AND i.state = ${state} LIMIT ${cap}) counted)`;
  const [counts] = await db().$queryRaw<[Omit<StateCounts, "cap">]>(
    cap
      ? Prisma.sql`SELECT ${upToCap(Prisma.sql`'open'`)} AS open, ${upToCap(Prisma.sql`'closed'`)} AS closed`
      : Prisma.sql`
        SELECT count(*) FILTER (WHERE i.state = 'open')::int AS open, count(*) FILTER (WHERE i.state = 'closed')::int AS closed
        FROM issues i WHERE ${where}`,
  );
  return { ...counts, cap };
}
