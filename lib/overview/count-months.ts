import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { visibleIssues } from "@/lib/issues/visibility";
import type { Tally } from "./tally";

const MONTHS_SHOWN = 12;
const MONTH_NAME = new Intl.DateTimeFormat("en", { month: "short", year: "numeric", timeZone: "UTC" });

export interface Month {
  name: string;
  opened: Tally;
  closed: Tally;
}

/** The last twelve months, in UTC as searches are, the oldest first. */
export async function countMonths(viewer: Viewer, now: Date): Promise<Month[]> {
  const dayOf = (month: number, day: number): Date =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1 - MONTHS_SHOWN + month, day));
  const written = (date: Date): string => date.toISOString().slice(0, 10);
  const starts = Array.from({ length: MONTHS_SHOWN + 1 }, (_, month) => written(dayOf(month, 1)));
  // An array of parameters that is cast once, and not for each row.
  const bounds = Prisma.sql`(SELECT ${starts}::text[]::timestamptz[])`;
  const byMonth = (column: Prisma.Sql): Promise<{ month: number; count: number }[]> => db().$queryRaw`
    SELECT width_bucket(${column}, ${bounds}) - 1 AS month, count(*)::int AS count
    FROM issues i WHERE ${column} >= ${dayOf(0, 1)} AND ${visibleIssues(viewer)} GROUP BY 1`;
  const [opened, closed] = await Promise.all([byMonth(Prisma.sql`i.created_at`), byMonth(Prisma.sql`i.closed_at`)]);

  return Array.from({ length: MONTHS_SHOWN }, (_, month) => {
    const name = MONTH_NAME.format(dayOf(month, 1));
    const tally = (event: "opened" | "closed", key: string): Tally => ({
      name: `${event} in ${name}`,
      count: { opened, closed }[event].find((row) => row.month === month)?.count ?? 0,
      query: `${key}:${written(dayOf(month, 1))}..${written(dayOf(month + 1, 0))}`,
    });
    return { name, opened: tally("opened", "created"), closed: tally("closed", "closed") };
  });
}
