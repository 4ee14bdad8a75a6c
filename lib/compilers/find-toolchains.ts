import { readdir, realpath } from "node:fs/promises";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { rocmKey } from "@/lib/catalog/rocm-versions";
import { describeToolchain } from "./describe-toolchain";
import { entriesOf } from "./entries-of";
import type { Toolchain } from "./types";

export interface FoundToolchains {
  /** Oldest first. */
  toolchains: Toolchain[];
  /** Why a folder gave nothing, each as a sentence that names it. */
  problems: string[];
}

const COMPILER = /^(?:llc|clang|opt)(?:-\d+)?$/;
/** Where the programs are, from a bin folder, an install prefix or a ROCm root. */
const BIN_FOLDERS = [".", "bin", "llvm/bin", "lib/llvm/bin"];

/** The folders to which the compilers in these lead. A link to ccache or the like leads to no compiler. */
async function realFolders(folders: string[]): Promise<string[]> {
  const links = (await Promise.all(folders.map((folder) => entriesOf(folder, COMPILER)))).flat();
  const programs = await Promise.all(links.map((link) => realpath(link).catch(() => "")));
  return programs.filter((path) => /\/(?:llc|clang|opt)(?:-\d+)?$/.test(path)).map((path) => dirname(path));
}

function foldersUnder(root: string): Promise<string[]> {
  return realFolders(BIN_FOLDERS.map((folder) => join(root, folder)));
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
  const folders = await realFolders((process.env.PATH ?? "").split(delimiter).filter(isAbsolute));
  for (const root of await entriesOf("/opt", /^rocm/)) folders.push(...(await foldersUnder(root)));
  for (const root of extraFolders) {
    const found = await foldersUnder(root);
    if (found.length === 0) problems.push(await whyEmpty(root));
    folders.push(...found);
  }

  const byId = new Map<string, Toolchain>();
  for (const folder of new Set(folders)) {
    try {
      const toolchain = await describeToolchain(folder);
      if (toolchain.tools.length > (byId.get(toolchain.id)?.tools.length ?? 0)) byId.set(toolchain.id, toolchain);
    } catch (error) {
      problems.push(`${folder} cannot be used. ${error instanceof Error ? error.message : error}`);
    }
  }
  return { toolchains: [...byId.values()].sort(byAge), problems };
}
