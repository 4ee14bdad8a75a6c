import type { Command } from "../types";
import { isAllowed } from "./is-allowed";
import { type Option, oneOf, optionsOf, spell } from "./options";

/** The -cc1 flags that the driver takes too, in every version. */
const ALSO_FOR_DRIVER = oneOf(String.raw`
  -O\w* -std=.+ -[DUI]=.+ -cl-.+ -ffast-math -ffinite-math-only -ffp-contract=(?:on|off|fast) -fno-signed-zeros -fwrapv
  -f(?:no-)?unroll-loops -fno-inline(?:-functions)? -fgpu-flush-denormals-to-zero -munsafe-fp-atomics -fsanitize=.+
  -mcode-object-version=.+`);
const DRIVER_SPELLINGS: [RegExp, string][] = [
  [/^-debug-info-kind=line-tables-only/, "-gline-tables-only"],
  [/^-debug-info-kind=/, "-g"],
  [/^-target-feature=\+wavefrontsize64$/, "-mwavefrontsize64"],
  [/^-target-feature=\+cumode$/, "-mcumode"],
  [/^-relaxed-aliasing$/, "-fno-strict-aliasing"],
];
/** The driver adds it by itself, and it would empty a module that has no kernel. */
const ADDED_BY_DRIVER = /amdgpu-internalize-symbols/;

function tuningIn(option: Option, { tool }: Command): string | undefined {
  const flag = tool === "clang" ? /^-mllvm=(.+)/.exec(spell(option))?.[1] : spell(option);
  return flag && isAllowed([flag], "mllvm") && !ADDED_BY_DRIVER.test(flag) ? flag : undefined;
}

function forLlc(spelled: string): Option[] {
  const level = /^-O=?(\w*)$/.exec(spelled)?.[1];
  if (level !== undefined) return [[`-O${{ "": 1, g: 1, s: 2, z: 2, fast: 3, 4: 3 }[level] ?? level}`]];
  const feature = /^-(?:target-feature=|cuda-feature=|Xclang=(?=\+))(.+)|^-m(wavefrontsize64|cumode)$/.exec(spelled);
  return feature ? [[`-mattr=${feature[1] ?? `+${feature[2]}`}`]] : [];
}

function forDriver(option: Option): Option[] {
  const spelled = spell(option);
  if (ALSO_FOR_DRIVER.test(spelled)) return [option];
  const spelling = DRIVER_SPELLINGS.find(([pattern]) => pattern.test(spelled))?.[1];
  return spelling ? [[spelling]] : [];
}

/** The flags of one tool's command that matter to another, as that one spells them. */
export function carryOver(command: Command | null, to: "llc" | "clang"): Option[] {
  if (!command) return [];
  const options = optionsOf(command).flatMap((option): Option[] => {
    const tuning = tuningIn(option, command);
    if (tuning) return [to === "llc" ? [tuning] : ["-mllvm", tuning]];
    return to === "llc" ? forLlc(spell(option)) : forDriver(option);
  });
  // Older versions of llc refuse a flag that comes twice.
  const nameOf = (option: Option): string => spell(option).replace(/^-O.*/, "-O");
  return [...new Map(options.map((option) => [nameOf(option), option])).values()];
}
