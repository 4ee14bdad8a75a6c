import { readdir, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { rocmKey } from "@/lib/catalog/rocm-versions";
import { describeToolchain } from "./describe-toolchain";
import { entriesOf, searchPath } from "./entries-of";
import { type Installation, programPath } from "./mounts";
import type { Toolchain } from "./types";

export interface FoundToolchains {
  /** Oldest first. */
  toolchains: Toolchain[];
  /** Why a folder gave nothing, each as a sentence that names it. */
  problems: string[];
}

const COMPILER = /^(llc|clang|opt)(-\d+)?$/;
/** Where the programs are, from a bin folder, an install prefix or a ROCm root. */
const BIN_FOLDERS = [".", "bin", "llvm/bin", "lib/llvm/bin"];

/** Null for a link that leads nowhere, or to ccache or the like. */
async function installationOf(link: string): Promise<Installation | null> {
  const program = await realpath(link).catch(() => "");
  const [, name, suffix] = COMPILER.exec(basename(program)) ?? [];
  if (!name) return null;
  const folder = dirname(program);
  const hasPlainName = (await realpath(join(folder, name)).catch(() => "")) === program;
  return hasPlainName ? { folder } : { folder, suffix };
}

async function installationsIn(folders: string[]): Promise<Installation[]> {
  const links = (await Promise.all(folders.map((folder) => entriesOf(folder, COMPILER)))).flat();
  return (await Promise.all(links.map(installationOf))).filter((installation) => installation !== null);
}

function installationsUnder(root: string): Promise<Installation[]> {
  return installationsIn(BIN_FOLDERS.map((folder) => join(root, folder)));
}

async function whyEmpty(folder: string): Promise<string> {
  const code = await readdir(folder).then(
    () => null,
    (error: NodeJS.ErrnoException) => error.code,
  );
  if (code === "ENOENT") return `${folder} does not exist.`;
  if (code) return `${folder} cannot be read as a folder (${code}).`;
  return `${folder} has no llc, clang or opt, nor has its ${BIN_FOLDERS.slice(1).join(" or ")}.`;
}

function byAge(a: Toolchain, b: Toolchain): number {
  const release = ({ rocmVersion }: Toolchain): number => rocmKey(rocmVersion ?? "") ?? 0;
  return a.llvmMajor - b.llvmMajor || release(a) - release(b) || a.id.localeCompare(b.id, "en", { numeric: true });
}

/** Looks on PATH, in /opt/rocm* and in the given folders. Only a new or changed compiler is asked for its version. */
export async function findToolchains(extraFolders: string[]): Promise<FoundToolchains> {
  const problems: string[] = [];
  const installations = await installationsIn(searchPath());
  for (const root of await entriesOf("/opt", /^rocm/)) installations.push(...(await installationsUnder(root)));
  for (const root of extraFolders) {
    const found = await installationsUnder(root);
    if (found.length === 0) problems.push(await whyEmpty(root));
    installations.push(...found);
  }

  const byId = new Map<string, Toolchain>();
  for (const installation of new Map(installations.map((each) => [programPath(each, ""), each])).values()) {
    try {
      const toolchain = await describeToolchain(installation);
      if (toolchain.tools.length > (byId.get(toolchain.id)?.tools.length ?? 0)) byId.set(toolchain.id, toolchain);
    } catch (error) {
      problems.push(`${installation.folder} cannot be used. ${error instanceof Error ? error.message : error}`);
    }
  }
  return { toolchains: [...byId.values()].sort(byAge), problems };
}
