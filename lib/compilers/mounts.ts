import { readlink, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { entriesOf } from "./entries-of";
import type { Toolchain } from "./types";

export type Installation = Pick<Toolchain, "folder" | "suffix" | "rocmRoot">;

export function programPath({ folder, suffix = "" }: Installation, name: string): string {
  return join(folder, name + suffix);
}

/** Programs, libraries and headers. /usr/local, /usr/share and /usr/src are where people keep their own. */
const SYSTEM = ["/usr/bin", "/usr/lib", "/usr/lib64", "/usr/include", "/bin", "/lib", "/lib64", "/etc/ld.so.cache"];
const PROGRAM = /^(?:llc|opt|clang|llvm-(?:reduce|symbolizer))(?:-\d+)?$|^(?:clang|rocm).*\.cfg$/;
const LIBRARY = /^lib.*\.so(?:\.[\w.-]+)?$|^clang$/;
const ROCM_PARTS = ["include", "amdgcn", ".info", "share/hip", "bin/.hipVersion", "lib/rocm_sysdeps/lib"];

interface Bind {
  source: string;
  at: string;
}

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

async function existing(paths: string[]): Promise<Bind[]> {
  const binds = await Promise.all(paths.map(async (at) => ({ at, source: await realpath(at).catch(() => "") })));
  return binds.filter(({ source }) => source !== "");
}

/** Piece by piece, since the prefix may be a home folder or hold anything else. */
async function partsOf({ folder, rocmRoot }: Installation): Promise<string[]> {
  const prefix = dirname(folder);
  return [
    ...(await entriesOf(folder, PROGRAM)),
    ...(await entriesOf(join(prefix, "lib"), LIBRARY)),
    ...(await entriesOf(join(prefix, "lib64"), LIBRARY)),
    join(prefix, "include/c++"),
    join(prefix, "amdgcn"),
    ...(rocmRoot ? ROCM_PARTS.map((part) => join(rocmRoot, part)) : []),
  ];
}

async function bindAndMask({ source, at }: Bind, hidden: string[]): Promise<string[]> {
  const args = ["--ro-bind", source, at];
  for (const path of hidden.filter((each) => isWithin(each, source))) {
    const place = at + path.slice(source.length);
    const isCovered = hidden.some((outer) => outer !== path && isWithin(path, outer) && isWithin(outer, source));
    if (isCovered) continue;
    if ((await stat(path)).isDirectory()) args.push("--tmpfs", place, "--remount-ro", place);
    else args.push("--ro-bind", "/dev/null", place);
  }
  return args;
}

/** bubblewrap's arguments for all that a compiler sees of this machine. */
export async function mountArguments(installation: Installation | null, hidden: string[]): Promise<string[]> {
  const masked = [...new Set((await existing([...hidden, homedir()])).map(({ source }) => source))];
  const args: string[] = [];
  for (const bind of await existing(SYSTEM)) {
    const link = await readlink(bind.at).catch(() => null);
    args.push(...(link ? ["--symlink", link, bind.at] : await bindAndMask(bind, masked)));
  }
  const isShown = (path: string): boolean => SYSTEM.some((folder) => isWithin(path, folder));
  const parts = installation ? (await partsOf(installation)).filter((path) => !isShown(path)) : [];
  for (const bind of await existing(parts)) args.push(...(await bindAndMask(bind, masked)));
  return args;
}
