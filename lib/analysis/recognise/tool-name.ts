/** Wrappers that only start the program under its usual name. */
const ALIASES = new Map<string, string>(
  Object.entries({
    "ld.lld": "lld",
    "ld64.lld": "lld",
    "lld-link": "lld",
    amdlld: "lld",
    amdclang: "clang",
    amdflang: "flang",
    "flang-new": "flang",
    "g++": "gcc",
    "c++": "c++",
  }),
);

const LLVM_PROGRAM = /^(?:clang|flang|llc|opt|lld|llvm-)/;

export interface ToolName {
  name: string;
  /** The LLVM version in a name such as clang-19. */
  llvmMajor: number | null;
}

/** A program without its path, extension, version suffix and `++`. */
export function readToolName(path: string): ToolName {
  const file = (path.replace(/["']/g, "").split(/[\\/]/).at(-1) ?? "").replace(/\.(?:exe|real|bin|bat|orig)$/i, "");
  const [, stem = file, version] =
    /^(.+?)(?:-(\d{1,2})(?:\.\d{1,2}){0,2}|(?<=python)[\d.]+)$/.exec(file.slice(0, 100)) ?? [];
  const plain = stem.replace(/\+\+$/, "");
  const name = ALIASES.get(stem) ?? ALIASES.get(plain) ?? plain;
  return { name, llvmMajor: version && LLVM_PROGRAM.test(name) ? Number(version) : null };
}
