import { z } from "zod";
import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { db } from "@/lib/db/client";
import { decodeCursor, encodeCursor, type Page, type PageRequest } from "@/lib/db/cursor";
import { Prisma } from "@/lib/db/generated/client";
import { idSchema } from "@/lib/parse-input";
import { storable } from "@/lib/text/storable";
import { type CompiledQuery, compileQuery } from "./compile-query";
import { queryOfDump } from "./pasted-dump";
import { relevance } from "./relevance";

export interface IssuePage<Row> extends Page<Row> {
  previous: string | null;
}

/** Postgres has no year 0. */
const timeSchema = z.iso.datetime().pipe(z.coerce.date<string>().min(new Date("0001-01-01")));

export async function prepareSearch(viewer: Viewer, query: string): Promise<CompiledQuery> {
  await requireReader(viewer);
  return compileQuery(viewer, queryOfDump(query) ?? storable(query));
}

/** One page of matches. `columns` select from the issue `i` and its `joins`, and are worked out for that page only. */
export async function findMatches<Row extends { number: number }>(
  search: CompiledQuery,
  columns: Prisma.Sql,
  { cursor, limit }: PageRequest,
  joins: Prisma.Sql = Prisma.empty,
): Promise<IssuePage<Row>> {
  const { where, sort } = search;
  const sortValue = sort.by.endsWith("_at") ? timeSchema : z.int32();
  const [value, number, backwards] = cursor ? decodeCursor(z.tuple([sortValue, idSchema, z.boolean()]), cursor) : [];
  const descending = sort.descending !== Boolean(backwards);
  const [direction, beyond] = (descending ? ["DESC", "<"] : ["ASC", ">"]).map((word) => Prisma.raw(word));
  const ranking = sort.by === "relevance" ? await relevance(search) : null;
  const column = ranking?.score ?? Prisma.raw(`i.${sort.by}`);
  const order = Prisma.sql`sort_value ${direction}, i.number ${direction}`;
  const pastCursor = Prisma.sql`(${column}, i.number) ${beyond} (${value}, ${number})`;

  const findAmong = (issues: Prisma.Sql): Promise<(Row & { sortValue: unknown })[]> => db().$queryRaw`
    SELECT ${columns}, sort_value AS "sortValue"
    FROM (
      SELECT i.number, ${column} AS sort_value FROM issues i
      WHERE ${where} AND ${issues} AND ${cursor ? pastCursor : Prisma.sql`TRUE`} ORDER BY ${order} LIMIT ${limit + 1}
    ) found JOIN issues i USING (number) ${joins}
    ORDER BY ${order}`;

  // The ranked matches all come first, so a page that they fill needs no look at the others.
  const ranked =
    ranking?.oldestRanked && !backwards ? await findAmong(Prisma.sql`i.number >= ${ranking.oldestRanked}`) : [];
  const rows = ranked.length > limit ? ranked : await findAmong(Prisma.sql`TRUE`);

  const hasMore = rows.length > limit;
  const shown = backwards ? rows.slice(0, limit).reverse() : rows.slice(0, limit);
  const cursorAt = (index: number, back: boolean): string | null => {
    const row = shown.at(index);
    return row ? encodeCursor([row.sortValue, row.number, back]) : null;
  };
  return {
    items: shown.map(({ sortValue: _, ...row }) => row as unknown as Row),
    next: hasMore || backwards ? cursorAt(-1, false) : null,
    previous: (backwards ? hasMore : cursor) ? cursorAt(0, true) : null,
  };
}
