import type { Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { prepareSearch } from "./search-issues";
import { isFailureOfIssue } from "./sighting-terms";

export interface FacetValue {
  value: string;
  count: number;
}

const failing = (viewer: Viewer): Prisma.Sql => Prisma.sql`JOIN sightings s ON ${isFailureOfIssue(viewer)}`;

const FACETS = {
  label: {
    join: () => Prisma.sql`JOIN issue_labels il ON il.issue_number = i.number JOIN labels l ON l.id = il.label_id`,
    group: Prisma.sql`l.name`,
  },
  target: { join: failing, group: Prisma.sql`s.target` },
  // By minor release, which is also what the term rocm:6.2 covers.
  rocm: { join: failing, group: Prisma.sql`(s.rocm_key / 1000000 || '.' || s.rocm_key / 1000 % 1000)` },
  pass: { join: () => Prisma.empty, group: Prisma.sql`i.pass_key`, value: Prisma.sql`min(i.pass)` },
};

export const FACET_NAMES = Object.keys(FACETS) as FacetName[];
export type FacetName = keyof typeof FACETS;

/** The values that a query's matches have, the most frequent first. */
export async function findFacetValues(viewer: Viewer, query: string, name: FacetName): Promise<FacetValue[]> {
  const { where } = await prepareSearch(viewer, query);
  const facet = FACETS[name];
  return db().$queryRaw<FacetValue[]>`
    SELECT ${"value" in facet ? facet.value : facet.group} AS value, count(DISTINCT i.number)::int AS count
    FROM issues i ${facet.join(viewer)}
    WHERE ${where} AND ${facet.group} IS NOT NULL
    GROUP BY ${facet.group} ORDER BY count DESC, value LIMIT 200`;
}
