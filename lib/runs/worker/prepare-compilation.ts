import type { Compilation, Tool, Toolchain } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import { settings } from "@/lib/settings";
import { type RunInput, unsafeLoadInput } from "../load-input";

export interface Prepared {
  run: Run;
  toolchain: Toolchain;
  compilation: Compilation;
  /** Folders that the compiler must not see, wherever they lie. The sandbox adds the home folder. */
  hidden: string[];
}

const KEPT_MS = 10_000;
const inputs = new Map<number, Promise<RunInput>>();

/** A run's input never changes and its cells come one after another, so the latest is kept for a moment. */
function inputOf(run: Run): Promise<RunInput> {
  const kept = inputs.get(run.id);
  if (kept) return kept;
  const input = unsafeLoadInput(run);
  const forget = (): boolean => inputs.delete(run.id);
  inputs.clear();
  inputs.set(run.id, input);
  input.then(() => setTimeout(forget, KEPT_MS).unref(), forget);
  return input;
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
    compilation: { tool: run.tool as Tool, args: run.args, target, ...(await inputOf(run)) },
    hidden: [settings().dataDir, packageRoot()],
  };
}
