import type { Job } from "./bwrap-arguments";
import { programPath } from "./mounts";
import { runSandboxed, type SandboxOptions } from "./sandbox";
import type { Toolchain } from "./types";

/** Bitcode or IR as this toolchain prints it, or null if it cannot read it. */
export async function printIr(toolchain: Toolchain, bytes: Buffer, sandbox: SandboxOptions): Promise<Buffer | null> {
  if (!toolchain.tools.includes("opt")) return null;
  const job: Job = {
    installation: toolchain,
    argv: [programPath(toolchain, "opt"), "-S", "-disable-verify", "input", "-o", "-"],
    files: [{ name: "input", bytes }],
    keepsStdout: true,
  };
  const { status, stdout } = await runSandboxed(job, sandbox);
  return status === 0 ? stdout : null;
}
