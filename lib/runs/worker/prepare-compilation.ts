import { homedir } from "node:os";
import type { Compilation, Tool, Toolchain } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import { settings } from "@/lib/settings";
import { unsafeLoadInput } from "../load-input";

export interface Prepared {
  run: Run;
  toolchain: Toolchain;
  compilation: Compilation;
  /** Folders that the compiler must not see, wherever they lie. */
  hidden: string[];
}

export async function prepareCompilation(resultId: number, toolchains: Toolchain[]): Promise<Prepared> {
  const { run, toolchainId, target } = await db().runResult.findUniqueOrThrow({
    where: { id: resultId },
    select: { run: true, toolchainId: true, target: true },
  });
  const toolchain = toolchains.find(({ id }) => id === toolchainId);
  if (!toolchain) throw new Refusal("conflict", "Its toolchain was removed.");
  return {
    run,
    toolchain,
    compilation: { tool: run.tool as Tool, args: run.args, target, ...(await unsafeLoadInput(run)) },
    hidden: [settings().dataDir, homedir(), packageRoot()],
  };
}
