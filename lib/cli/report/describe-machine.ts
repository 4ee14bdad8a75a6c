import { execFile } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import type { Facts } from "@/lib/analysis/types";

/** Any other program may take --version for a reason to do its work again. */
const COMPILER = /^((amd)?(clang|flang)(\+\+)?|hipcc|nvcc|llc|opt|(ld\.)?lld)(-\d+)?$/;

async function outputOf(program: string, args: string[]): Promise<string> {
  const run = promisify(execFile)(program, args, { timeout: 10_000 });
  return run.then(
    ({ stdout }) => stdout.split("\n\n", 1).join().trim(),
    () => "",
  );
}

async function installedGpus(): Promise<string> {
  const listing = (await outputOf("amdgpu-arch", [])) || (await outputOf("rocm_agent_enumerator", []));
  return [...new Set(listing.match(/\bgfx(?!000)\w+/g))].join(", ");
}

/** Fields of the report, by their headings. The machine's GPU says nothing when the build names its target. */
export async function describeMachine(program: string, { targets }: Facts): Promise<[string, string][]> {
  const [version, gpus] = await Promise.all([
    COMPILER.test(path.basename(program)) ? outputOf(program, ["--version"]) : "",
    targets.length === 0 ? installedGpus() : "",
  ]);
  return [
    ["Compiler", version && `\`\`\`\n${version}\n\`\`\``],
    ["GPU", gpus],
    ["Operating System", `${os.type()} ${os.release()} ${os.machine()}`],
  ];
}
