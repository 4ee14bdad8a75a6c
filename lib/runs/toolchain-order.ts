import type { ToolchainInfo } from "@/lib/compilers/types";

const NUMERIC = new Intl.Collator("en", { numeric: true });

function versionOf({ rocmVersion, name }: ToolchainInfo): string {
  return rocmVersion ?? /\d+(?:\.\d+)*/.exec(name)?.[0] ?? "";
}

/** Upstream LLVM before ROCm, and each oldest first. Two builds of one version are equal. */
export function compareToolchains(a: ToolchainInfo, b: ToolchainInfo): number {
  return a.vendor.localeCompare(b.vendor) || a.llvmMajor - b.llvmMajor || NUMERIC.compare(versionOf(a), versionOf(b));
}
