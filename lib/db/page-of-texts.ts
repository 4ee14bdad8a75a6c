import { LIMITS } from "@/lib/limits";
import type { Page, PageRequest } from "./cursor";
import { Prisma } from "./generated/client";

export interface SizedText {
  body: string;
  bodyBytes: number;
}

/** Gives the columns of a SizedText for the column that holds the text. */
export type SelectText = (body: Prisma.Sql) => Prisma.Sql;

function upTo(bytes: number): SelectText {
  return (body) => Prisma.sql`
    CASE WHEN octet_length(${body}) <= ${bytes} THEN ${body} END AS body, octet_length(${body}) AS "bodyBytes"`;
}

/** A page that ends early if its texts are long. Only then does it take a second query. */
export async function pageOfTexts<Item extends SizedText>(
  request: PageRequest,
  find: (request: PageRequest, selectText: SelectText) => Promise<Page<Item>>,
): Promise<Page<Item>> {
  const share = Math.floor(LIMITS.pageBytes / request.limit);
  const page = await find(request, upTo(share));
  if (page.items.every(({ bodyBytes }) => bodyBytes <= share)) return page;
  let [limit, bytes] = [0, 0];
  for (const { bodyBytes } of page.items) {
    bytes += bodyBytes;
    if (limit === 0 || bytes <= LIMITS.pageBytes) limit += 1;
  }
  return find({ ...request, limit }, wholeText);
}

export function wholeText(body: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`${body} AS body, octet_length(${body}) AS "bodyBytes"`;
}
