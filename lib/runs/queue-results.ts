import type { ToolchainInfo } from "@/lib/compilers/types";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { toJsonText } from "@/lib/db/json";

/** What a job's `need` says, and what a worker offers. */
export function need(toolchainId: string, program: string): string {
  return `${toolchainId} ${program}`;
}

async function queueMissing(
  tx: Transaction,
  toolchains: ToolchainInfo[],
  runs: Prisma.Sql,
  isRerun: boolean,
): Promise<void> {
  const offers = toolchains.flatMap((toolchain) =>
    toolchain.tools.map((tool) => ({ toolchain, tool, need: need(toolchain.id, tool) })),
  );
  await tx.$executeRaw`
    WITH wanted AS (
      SELECT r.id AS run_id, o.toolchain->>'id' AS toolchain_id, o.toolchain, o.need, target
      FROM runs r JOIN jsonb_to_recordset(${toJsonText(offers)}::jsonb) AS o (toolchain jsonb, tool text, need text) USING (tool),
        unnest(r.targets) AS target
      WHERE ${runs}
    ), added AS (
      INSERT INTO run_results (run_id, toolchain_id, toolchain, target)
      SELECT run_id, toolchain_id, toolchain, target FROM wanted w
      WHERE NOT EXISTS (
        SELECT FROM run_results WHERE (run_id, toolchain_id, target) = (w.run_id, w.toolchain_id, w.target))
      ORDER BY run_id, toolchain_id, target
      ON CONFLICT DO NOTHING RETURNING id, run_id, toolchain_id, target
    ), in_doubt AS (
      UPDATE runs SET works_now = FALSE WHERE works_now AND id IN (SELECT run_id FROM added)
    )
    INSERT INTO run_jobs (result_id, need, is_rerun)
    SELECT id, need, ${isRerun} FROM added JOIN wanted USING (run_id, toolchain_id, target) ORDER BY id`;
}

export function queueResults(tx: Transaction, toolchains: ToolchainInfo[], runId: number): Promise<void> {
  return queueMissing(tx, toolchains, Prisma.sql`r.id = ${runId}`, false);
}

/** Extends the runs of open issues to those of the toolchains that they have not met. */
export function queueReruns(tx: Transaction, toolchains: ToolchainInfo[]): Promise<void> {
  const isOpen = Prisma.sql`(SELECT state = 'open' FROM issues WHERE number = r.issue_number)`;
  return queueMissing(tx, toolchains, isOpen, true);
}
