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
  const rows = await db().$queryRaw<{ opened: number; closed: number | null; count: number }[]>`
    SELECT width_bucket(i.created_at, ${bounds}) - 1 AS opened, width_bucket(i.closed_at, ${bounds}) - 1 AS closed,
      count(*)::int AS count
    FROM issues i
    WHERE (i.created_at >= ${dayOf(0, 1)} OR i.closed_at >= ${dayOf(0, 1)}) AND ${visibleIssues(viewer)}
    GROUP BY 1, 2`;

  return Array.from({ length: MONTHS_SHOWN }, (_, month) => {
    const name = MONTH_NAME.format(dayOf(month, 1));
    const tally = (event: "opened" | "closed", key: string): Tally => ({
      name: `${event} in ${name}`,
      count: rows.reduce((sum, row) => sum + (row[event] === month ? row.count : 0), 0),
      query: `${key}:${written(dayOf(month, 1))}..${written(dayOf(month + 1, 0))}`,
    });
    return { name, opened: tally("opened", "created"), closed: tally("closed", "closed") };
  });
}
