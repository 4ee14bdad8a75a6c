import type { Facts } from "@/lib/analysis/types";
import { hasFix, releaseToMoveTo } from "@/lib/catalog/rocm-releases";
import { rocmKeyRange } from "@/lib/catalog/rocm-versions";
import type { FixedIn } from "@/lib/issues/changes";

export type Compiler = Pick<Facts, "rocmVersion" | "llvmMajor">;

/** How a compiler stands to a fix. Names read "ROCm 7.0.1" or "LLVM 21". */
export type FixStatus =
  | { type: "has-fix"; fixedIn: string; version: string }
  | { type: "lacks-fix"; fixedIn: string; version: string; moveTo: string }
  | { type: "unknown"; fixedIn: string };

function rocmStatus(version: string, fix: string): FixStatus {
  const names = { fixedIn: `ROCm ${fix}`, version: `ROCm ${version}` };
  if (hasFix(version, fix)) return { type: "has-fix", ...names };
  const [range, fixRange] = [rocmKeyRange(version), rocmKeyRange(fix)];
  // "7.0" may be before or after 7.0.1.
  if (!range || !fixRange || (range.min < fixRange.min && fixRange.min <= range.max))
    return { type: "unknown", fixedIn: names.fixedIn };
  return { type: "lacks-fix", ...names, moveTo: `ROCm ${releaseToMoveTo(version, fix)}` };
}

function llvmStatus(major: number, fix: string): FixStatus {
  const names = { fixedIn: `LLVM ${fix}`, version: `LLVM ${major}` };
  const fixMajor = Number.parseInt(fix, 10);
  if (major < fixMajor) return { type: "lacks-fix", ...names, moveTo: names.fixedIn };
  // A major version is all that is kept of a report, so it cannot be held against a point release.
  const isFirstRelease = /^\d+(\.[01](\.0)?)?$/.test(fix);
  return major > fixMajor || isFirstRelease
    ? { type: "has-fix", ...names }
    : { type: "unknown", fixedIn: names.fixedIn };
}

/** Null when the fix names no version. A ROCm compiler is judged by ROCm releases alone: it is a fork. */
export function fixStatus(
  { rocmVersion, llvmMajor }: Compiler,
  { rocm, llvm }: Omit<FixedIn, "commit">,
): FixStatus | null {
  if (rocm && rocmVersion) return rocmStatus(rocmVersion, rocm);
  if (llvm && llvmMajor && !rocmVersion) return llvmStatus(llvmMajor, llvm);
  const names = [rocm && `ROCm ${rocm}`, llvm && `LLVM ${llvm}`].filter(Boolean);
  return names.length > 0 ? { type: "unknown", fixedIn: names.join(" and ") } : null;
}
