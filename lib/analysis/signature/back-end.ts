import type { Crash } from "../types";

/** What the report as a whole says about where it was compiled for. */
export interface Setting {
  targets: string[];
  command: string | null;
}

const BACK_ENDS: Record<string, RegExp> = {
  AMDGPU: /amdgpu|amdgcn|\bgfx\d|^SI /i,
  NVPTX: /nvptx|\bsm_\d/i,
  "SPIR-V": /spir-?v/i,
  X86: /^X86|\bX86ISD/,
  AArch64: /^AArch64|\bAArch64ISD/,
};

function onlyBackEndIn(text: string): string | null {
  const named = Object.entries(BACK_ENDS).filter(([, pattern]) => pattern.test(text));
  return named.length === 1 ? (named[0]?.[0] ?? null) : null;
}

/** The pass is the best witness: a GPU build also runs the host's back end. */
export function backEndOf({ pass }: Crash, { targets, command }: Setting): string | null {
  return onlyBackEndIn(pass ?? "") ?? onlyBackEndIn(targets.join(" ")) ?? onlyBackEndIn(command ?? "");
}
