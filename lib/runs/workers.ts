import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import type { Tool, Toolchain, ToolchainInfo } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { HOW_TO_ADD_COMPILERS, NO_WORKER } from "./advice";

export interface WorkerRecord {
  id: string;
  machine: string;
  toolchains: Toolchain[];
  problems: string[];
}

/** A worker that has been silent for this long gets no new work. */
export const WORKER_SILENCE: Prisma.Sql = Prisma.sql`interval '1 minute'`;

function findLiveWorkers(): Promise<WorkerRecord[]> {
  return db().$queryRaw<WorkerRecord[]>`
    SELECT id, machine, toolchains, problems FROM workers WHERE seen_at > now() - ${WORKER_SILENCE} ORDER BY machine, id`;
}

export async function listWorkers(viewer: Viewer): Promise<WorkerRecord[]> {
  requireMaintainer(viewer, "see the compilers");
  return findLiveWorkers();
}

/** Results are shown to reporters, who need not know a worker's folders. */
export function withoutFolder({
  id,
  name,
  vendor,
  llvmMajor,
  rocmVersion,
  hasAssertions,
  tools,
  canReduce,
}: Toolchain): ToolchainInfo {
  return { id, name, vendor, llvmMajor, rocmVersion, hasAssertions, tools, canReduce };
}

export async function findLiveToolchains(): Promise<ToolchainInfo[]> {
  return (await findLiveWorkers()).flatMap(({ toolchains }) => toolchains.map(withoutFolder));
}

/** The toolchains that have this tool now, or what to do about there being none. */
export async function findOffer(tool: Tool): Promise<{ toolchains: ToolchainInfo[]; problem: string | null }> {
  const workers = await findLiveWorkers();
  const able = workers.flatMap(({ toolchains }) => toolchains).filter(({ tools }) => tools.includes(tool));
  const toolchains = [...new Map(able.map((toolchain) => [toolchain.id, withoutFolder(toolchain)])).values()];
  if (toolchains.length > 0) return { toolchains, problem: null };
  if (workers.length === 0) return { toolchains, problem: NO_WORKER };
  const problems = new Set(workers.flatMap(({ problems }) => problems));
  return { toolchains, problem: [`No worker can run ${tool}.`, ...problems, HOW_TO_ADD_COMPILERS].join(" ") };
}
