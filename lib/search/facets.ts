import type { Viewer } from "@/lib/accounts/actor";
import { knownFamilies, targetsOfFamily } from "@/lib/catalog/targets";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { LIMITS } from "@/lib/limits";
import type { CompiledQuery } from "./compile-query";
import type { FacetName } from "./facet-names";
import { prepareSearch } from "./search-issues";
import { type Axis, combine, isFailureOfIssue } from "./sighting-terms";

export interface FacetValue {
  value: string;
  count: number;
}

export interface Facets {
  values: Partial<Record<FacetName, FacetValue[]>>;
  /** Only the newest matches were counted, so each count is a lower bound. */
  isCapped: boolean;
}

const MAX_VALUES = 200;
const { sql } = Prisma;

/** It changes no answer, and spares a join the rows of all older issues. */
const OLDEST = sql`(SELECT min(number) FROM matched)`;

const FAMILY_MEMBERS = knownFamilies().flatMap((family) =>
  targetsOfFamily(family).map((target) => ({ family, target })),
);

/** Counts an issue under a value only if adding that value's term would keep it: on the same sighting as the rest. */
function bySighting(
  axis: Axis,
  value: Prisma.Sql,
  join: Prisma.Sql = Prisma.empty,
): (search: CompiledQuery) => Prisma.Sql {
  return ({ sightingConditions }) => {
    const others = combine(
      [...sightingConditions].filter(([other]) => other !== axis).map(([, conditions]) => conditions),
    );
    const holds = others.map((conditions) => sql`bool_or(${Prisma.join([sql`TRUE`, ...conditions], " AND ")})`);
    return sql`
      SELECT value, count(*) FROM (
        SELECT ${value} AS value FROM failures s ${join} GROUP BY 1, s.issue_number HAVING ${Prisma.join(holds, " AND ")}
      ) pairs GROUP BY 1`;
  };
}

function byName(table: string, column: string, from: Prisma.Sql, id: Prisma.Sql): () => Prisma.Sql {
  return () => sql`
    SELECT (SELECT ${Prisma.raw(column)} FROM ${Prisma.raw(table)} WHERE id = counted.id), counted.count
    FROM (SELECT ${id} AS id, count(*) FROM ${from} GROUP BY 1) counted`;
}

/** Each selects a value and a count from the `matched` issues or their `failures`. */
const FACETS: Record<FacetName, (search: CompiledQuery) => Prisma.Sql> = {
  target: bySighting("place", sql`s.target`),
  family: bySighting(
    "place",
    sql`f.family`,
    sql`JOIN unnest(${FAMILY_MEMBERS.map(({ family }) => family)}::text[], ${FAMILY_MEMBERS.map(({ target }) => target)}::text[])
      AS f (family, member) ON f.member = s.target`,
  ),
  // By minor release, which is also what the term rocm:6.2 covers.
  rocm: bySighting("rocm", sql`s.rocm_key / 1000000 || '.' || s.rocm_key / 1000 % 1000`),
  pass: () => sql`SELECT min(pass), count(*) FROM matched GROUP BY pass_key`,
  kind: () => sql`SELECT kind, count(*) FROM matched GROUP BY 1`,
  tool: () => sql`SELECT lower(tool), count(*) FROM matched GROUP BY 1`,
  label: byName(
    "labels",
    "name",
    sql`matched JOIN issue_labels ON issue_number = number AND issue_number >= ${OLDEST}`,
    sql`label_id`,
  ),
  author: byName("users", "login", sql`matched`, sql`author_id`),
  assignee: byName("users", "login", sql`matched JOIN assignments ON issue_number = number`, sql`user_id`),
  milestone: byName("milestones", "name", sql`matched`, sql`milestone_id`),
};

/** The values that a query's matches have, the most frequent first. */
export async function findFacets(viewer: Viewer, query: string, names: readonly FacetName[]): Promise<Facets> {
  const search = await prepareSearch(viewer, query);
  const most = search.hasCommonWord ? LIMITS.facetIssuesOfWord : LIMITS.countedIssues;
  const lists = names.map(
    (name) => sql`${name}::text, (
      SELECT coalesce(json_agg(top), '[]') FROM (
        SELECT * FROM (${FACETS[name](search)}) facet (value, count) WHERE value IS NOT NULL
        ORDER BY count DESC, value LIMIT ${MAX_VALUES}
      ) top)`,
  );
  const [facets] = await db().$queryRaw<[Facets]>`
    WITH matched AS MATERIALIZED (
      SELECT i.number, i.author_id, i.milestone_id, i.kind, i.tool, i.pass, i.pass_key
      FROM issues i WHERE ${search.where} ORDER BY i.number DESC LIMIT ${most}
    ), failures AS MATERIALIZED (
      SELECT s.issue_number, s.target, s.rocm_key, s.llvm_major FROM matched i JOIN sightings s ON ${isFailureOfIssue(viewer)}
      WHERE s.issue_number >= ${OLDEST}
    )
    SELECT json_build_object(${Prisma.join(lists)}) AS values, (SELECT count(*) FROM matched) = ${most} AS "isCapped"`;
  return facets;
}

export async function findFacetValues(viewer: Viewer, query: string, name: FacetName): Promise<FacetValue[]> {
  return (await findFacets(viewer, query, [name])).values[name] ?? [];
}
