import { hasOption, type Option, optionValue, without } from "./arguments/options";
import { needsPrelude, PRELUDE } from "./prelude";
import type { RocmSdk } from "./rocm-sdk";
import { defaultTriple, isNvidia, tripleIn, withoutProcessors } from "./target-arguments";
import type { Language } from "./types";

export interface DriverSetting {
  language: Language;
  head: string;
  target: string;
  llvmMajor: number;
  rocm: RocmSdk | null;
}

const LANGUAGE_NAMES: Partial<Record<Language, string>> = { opencl: "cl", ir: "ir", bitcode: "ir", mir: "ir" };

export function clangLanguage(language: Language): string {
  return LANGUAGE_NAMES[language] ?? language;
}

/** The newest PTX version that each LLVM knows. */
const PTX_VERSIONS = Object.entries({ 14: 75, 16: 78, 17: 81, 18: 83, 19: 85, 20: 87, 21: 88 });

/** The sandbox has no CUDA to ask, so clang assumes PTX 4.2, which is too old for most processors and builtins. */
function ptxOptions(llvmMajor: number): Option[] {
  const version = PTX_VERSIONS.findLast(([major]) => Number(major) <= llvmMajor)?.[1];
  return version
    ? [
        ["-Xclang", "-target-feature"],
        ["-Xclang", `+ptx${version}`],
      ]
    : [];
}

function sdkOptions(options: Option[], x: string, { head, target, rocm, llvmMajor }: DriverSetting): Option[] {
  const sdk = isNvidia(target) || x.startsWith("cuda") ? null : rocm;
  const added: Option[] = sdk ? [[`--rocm-path=${sdk.root}`]] : [];
  if (sdk?.libraries) added.push([`--rocm-device-lib-path=${sdk.libraries}`]);
  else if (!hasOption(options, /^-(?:nogpulib|no-offloadlib|nocudalib)$/)) added.push(["-nogpulib"]);
  if (isNvidia(target) && !hasOption(options, /\+ptx\d/)) added.push(...ptxOptions(llvmMajor));
  if (!/^(?:hip|cuda)/.test(x) || sdk?.hasHeaders || hasOption(options, /^-(?:nogpuinc|no-offload-inc|nocudainc)$/))
    return added;
  added.push(["-nogpuinc"]);
  return needsPrelude(head) ? [...added, ["-include", PRELUDE.name]] : added;
}

/** Completes the options of clang's driver, so that it runs one job, for this target, with the SDK that there is. */
export function driverOptions(given: Option[], setting: DriverSetting): Option[] {
  const { language, target } = setting;
  const named = optionValue(given, /^(?:x|language)$/);
  const isOffloadedCpp =
    language === "c++" && hasOption(given, /^-(?:offload-arch|cuda-gpu-arch)=/) && !tripleIn(given);
  const x = named ?? (isOffloadedCpp ? (isNvidia(target) ? "cuda" : "hip") : clangLanguage(language));
  let options = withoutProcessors(given);
  if (!named) options.unshift(["-x", x]);

  if (/^(?:hip|cuda)/.test(x)) {
    options.push([`--offload-arch=${target}`]);
    if (!hasOption(options, /^-(?:cuda|offload)-(?:device|host)-only$/)) options.push(["--cuda-device-only"]);
  } else {
    if (!tripleIn(options)) options.push([`--target=${defaultTriple(target)}`]);
    options.push([`${tripleIn(options)?.startsWith("nvptx") ? "-march" : "-mcpu"}=${target}`]);
  }
  // For a GPU, -c goes on to run the linker or ptxas. This stops at the object file, or at PTX.
  if (hasOption(options, /^-c$/)) {
    const writesObject = !isNvidia(target) && !hasOption(options, /^-(?:S|emit-llvm|fsyntax-only|fgpu-rdc|flto.*)$/);
    options = [...without(options, /^-[cS]$/), ["-S"], ...(writesObject ? [["-Xclang", "-emit-obj"] as Option] : [])];
  }
  return [...options, ...sdkOptions(options, x, setting)];
}
