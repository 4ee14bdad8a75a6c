import type { Viewer } from "@/lib/accounts/actor";
import { Prisma } from "@/lib/db/generated/client";
import { visibleRuns } from "@/lib/issues/visibility";
import type { Verdict } from "./judge-results";

export interface RunSummary {
  id: number;
  path: string;
  tool: string;
  targets: string[];
  private: boolean;
  worksNow: boolean | null;
  /** How many results have each verdict. */
  counts: Partial<Record<Verdict | "waiting" | "error", number>>;
}

/** The visible runs of the issue `i` as JSON, oldest first. */
export function runSummaries(viewer: Viewer): Prisma.Sql {
  return Prisma.sql`(
    SELECT coalesce(json_agg(x ORDER BY x.id), '[]') FROM (
      SELECT r.id, r.path, r.tool, r.targets, r.works_now AS "worksNow",
        EXISTS (SELECT FROM attachments WHERE id = r.attachment_id AND private) AS private,
        (SELECT coalesce(json_object_agg(name, count), '{}') FROM (
          SELECT coalesce(verdict, CASE WHEN error IS NULL THEN 'waiting' ELSE 'error' END) AS name, count(*)
          FROM run_results WHERE run_id = r.id GROUP BY 1
        ) counted) AS counts
      FROM runs r WHERE r.issue_number = i.number AND ${visibleRuns(viewer)}
    ) x)`;
}
