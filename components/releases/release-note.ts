import type { Release } from "@/lib/catalog/rocm-releases";

/** Such as "Preview · 2025-10-20 · LLVM 22". */
export function releaseNote(release: Release | null): string {
  return [release?.isPreview && "Preview", release?.date, release?.llvmMajor && `LLVM ${release.llvmMajor}`]
    .filter(Boolean)
    .join(" · ");
}
