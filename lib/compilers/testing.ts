import { findToolchains } from "./find-toolchains";
import { checkSandbox } from "./sandbox";
import type { Toolchain } from "./types";

export interface InstalledCompilers {
  /** Those that have llc, opt, clang and llvm-reduce, oldest first. */
  toolchains: Toolchain[];
  /** With the incomplete ones. */
  all: Toolchain[];
  /** Why tests that need compilers cannot run here, or null if they can. */
  skipReason: string | null;
}

/** LLVM 14 cannot read the reproducers' pointers. */
const OLDEST_USABLE = 15;

/** Imports no test runner, so that Vitest and Playwright can share it. */
export async function installedCompilers(needed = 1): Promise<InstalledCompilers> {
  const problem = await checkSandbox();
  if (problem) return { toolchains: [], all: [], skipReason: problem };
  const all = (await findToolchains([])).toolchains.filter(({ vendor }) => vendor === "llvm");
  const toolchains = all.filter(
    ({ tools, canReduce, llvmMajor }) => tools.length === 3 && canReduce && llvmMajor >= OLDEST_USABLE,
  );
  const advice = `They need ${needed} of LLVM ${OLDEST_USABLE} or later with clang, and ${toolchains.length} are installed. Install more, as with \`apt install llvm-19 clang-19\`.`;
  return { toolchains, all, skipReason: toolchains.length >= needed ? null : advice };
}

/** For `describe.skipIf(skipReason)`. Says which tests are skipped and why, past any runner's capture of the console. */
export async function compilersForTests(tests: string, needed = 1): Promise<InstalledCompilers> {
  const installed = await installedCompilers(needed);
  if (installed.skipReason) process.stderr.write(`Skipped the tests of ${tests}. ${installed.skipReason}\n`);
  return installed;
}
