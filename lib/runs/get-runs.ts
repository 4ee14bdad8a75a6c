import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { formatCommand } from "@/lib/compilers/propose-command";
import type { Command, DroppedArgument, RunOutcome, ToolchainInfo } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { requireVisibleIssue, visibleAttachments, visibleIssues, visibleRuns } from "@/lib/issues/visibility";
import { idSchema, parseInput } from "@/lib/parse-input";
import type { Judgement, Place } from "./judge-results";
import type { RunSource } from "./load-input";
import { compareToolchains } from "./toolchain-order";

export const RUN_STATES = ["queued", "running", "done", "error"] as const;
export type RunState = (typeof RUN_STATES)[number];

export interface RunResultRecord extends Place, Judgement, Pick<ToolchainInfo, "llvmMajor" | "rocmVersion"> {
  id: number;
  outcome: RunOutcome;
  summary: string | null;
  signature: string | null;
  milliseconds: number;
}

export interface Unfinished extends Place {
  id: number;
  state: Exclude<RunState, "done">;
  error: string | null;
}

export interface ReductionRecord {
  state: RunState;
  /** The failure that it holds fixed. */
  resultId: number;
  linesBefore: number | null;
  lines: number | null;
  cancelled: boolean;
  isComplete: boolean;
  error: string | null;
  attachmentId: number | null;
}

export interface RunRecord extends RunSource, Command {
  id: number;
  state: RunState;
  starter: string;
  createdAt: Date;
  private: boolean;
  commandLine: string;
  dropped: DroppedArgument[];
  targets: string[];
  worksNow: boolean | null;
  results: RunResultRecord[];
  unfinished: Unfinished[];
  reduction: ReductionRecord | null;
}

type Row = Omit<RunRecord, "state" | "commandLine">;

/** Of the job `j` for the row `x`. A job whose lease has run out waits for another worker. */
const STATE = Prisma.sql`CASE WHEN x.error IS NOT NULL THEN 'error' WHEN j.id IS NULL THEN 'done'
  WHEN j.leased_until > now() THEN 'running' ELSE 'queued' END AS state`;

function stateOf({ results, unfinished }: Row): RunState {
  if (unfinished.length === 0) return results.length > 0 ? "done" : "error";
  if (unfinished.every(({ state }) => state === "error")) return "error";
  return results.length === 0 && unfinished.every(({ state }) => state === "queued") ? "queued" : "running";
}

function toRecord(row: Row): RunRecord {
  const inOrder = (a: Place, b: Place): number =>
    compareToolchains(a.toolchain, b.toolchain) || row.targets.indexOf(a.target) - row.targets.indexOf(b.target);
  return {
    ...row,
    state: stateOf(row),
    commandLine: formatCommand(row),
    results: row.results.sort(inOrder),
    unfinished: row.unfinished.sort(inOrder),
  };
}

async function findRuns(viewer: Viewer, condition: Prisma.Sql): Promise<RunRecord[]> {
  const rows = await db().$queryRaw<Row[]>`
    SELECT r.id, r.issue_number AS "issueNumber", r.attachment_id AS "attachmentId", r.comment_id AS "commentId", r.block,
      r.path, r.tool, r.args, r.dropped, r.targets, r.works_now AS "worksNow", r.created_at AS "createdAt",
      (SELECT login FROM users WHERE id = r.starter_id) AS starter,
      EXISTS (SELECT FROM attachments WHERE id = r.attachment_id AND private) AS private,
      (SELECT coalesce(json_agg(y), '[]') FROM (
        SELECT id, toolchain, toolchain->'llvmMajor' AS "llvmMajor", toolchain->'rocmVersion' AS "rocmVersion", target,
          outcome, verdict, reason, summary, crashes#>>'{0,signatures,0,id}' AS signature, milliseconds
        FROM run_results WHERE run_id = r.id AND outcome IS NOT NULL
      ) y) AS results,
      (SELECT coalesce(json_agg(y), '[]') FROM (
        SELECT x.id, x.toolchain, x.target, x.error, ${STATE}
        FROM run_results x LEFT JOIN run_jobs j ON j.result_id = x.id WHERE x.run_id = r.id AND x.outcome IS NULL
      ) y) AS unfinished,
      (SELECT to_json(y) FROM (
        SELECT x.result_id AS "resultId", x.lines_before AS "linesBefore", x.lines, x.cancelled, x.error, ${STATE},
          x.is_complete AS "isComplete",
          (SELECT a.id FROM attachments a WHERE a.id = x.attachment_id AND ${visibleAttachments(viewer)}) AS "attachmentId"
        FROM reductions x LEFT JOIN run_jobs j ON j.reduction_id = x.id WHERE x.run_id = r.id
      ) y) AS reduction
    FROM runs r JOIN issues i ON i.number = r.issue_number
    WHERE ${condition} AND ${visibleIssues(viewer)} AND ${visibleRuns(viewer)} ORDER BY r.id`;
  return rows.map(toRecord);
}

export async function getRun(viewer: Viewer, id: number): Promise<RunRecord> {
  await requireReader(viewer);
  const [run] = await findRuns(viewer, Prisma.sql`r.id = ${parseInput(idSchema, id)}`);
  if (!run) throw new Refusal("not-found", "There is no such run, or it is private.");
  return run;
}

export async function listRuns(viewer: Viewer, issueNumber: number): Promise<RunRecord[]> {
  await requireVisibleIssue(viewer, issueNumber);
  return findRuns(viewer, Prisma.sql`r.issue_number = ${issueNumber}`);
}

export interface RunOutput {
  commandLine: string;
  output: string;
}

export async function getRunOutput(
  viewer: Viewer,
  runId: number,
  resultId: number,
): Promise<RunResultRecord & RunOutput> {
  const result = (await getRun(viewer, runId)).results.find(({ id }) => id === resultId);
  const row = result && (await db().runResult.findUnique({ where: { id: resultId } }));
  if (!result || !row) throw new Refusal("not-found", "This run has no such result.");
  return { ...result, commandLine: row.commandLine ?? "", output: row.output ?? "" };
}
