import type { Viewer } from "@/lib/accounts/actor";
import { passKeysMatching } from "@/lib/catalog/passes";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { visibleIssues } from "@/lib/issues/visibility";
import { term } from "@/lib/search/edit-query";
import { failsWhere, onTargets } from "@/lib/search/sighting-terms";
import { openOnTarget } from "./count-failures";
import { mostFirst, type Tally } from "./tally";

const PASSES_SHOWN = 10;

interface Row {
  key: string;
  name: string;
  count: number;
}

function foundBy(text: string, rows: Row[]): Row[] {
  const keys = passKeysMatching(text);
  return rows.filter(({ key }) => keys.includes(key) || key.includes(text.toLowerCase()));
}

/** `pass:` matches a part of a name, so the search leaves out the passes whose names hold this one. */
function toTally(row: Row, rows: Row[], scope: string): Tally {
  const found = foundBy(row.name, rows);
  const others = found.filter(({ key }) => !foundBy(key, [row]).length);
  const excluded = others.flatMap(({ key }) => foundBy(key, found));
  return {
    name: row.name,
    count: found.reduce((sum, each) => sum + (excluded.includes(each) ? 0 : each.count), 0),
    query: [scope, term("pass", row.name), ...others.map(({ key }) => `-${term("pass", key)}`)].join(" "),
  };
}

/** The passes that the most open issues fail in, on any target or on one. */
export async function countPasses(viewer: Viewer, target?: string): Promise<Tally[]> {
  const rows = await db().$queryRaw<Row[]>`
    SELECT i.pass_key AS key, min(i.pass COLLATE "C") AS name, count(*)::int AS count FROM issues i
    WHERE i.state = 'open' AND i.pass_key IS NOT NULL AND ${visibleIssues(viewer)}
      AND ${target ? failsWhere(viewer, [onTargets([target])]) : Prisma.sql`TRUE`}
    GROUP BY 1 ORDER BY count DESC, key`;
  const scope = target ? openOnTarget(target) : "is:open";
  return rows
    .slice(0, PASSES_SHOWN)
    .map((row) => toTally(row, rows, scope))
    .sort(mostFirst);
}
