import type { ToolchainInfo } from "@/lib/compilers/types";

const NUMERIC = new Intl.Collator("en", { numeric: true });

function versionOf({ rocmVersion, name }: ToolchainInfo): string {
  return rocmVersion ?? /\d+(?:\.\d+)*/.exec(name)?.[0] ?? "";
}

/** Only trunk has one. */
function buildTimeOf({ name }: ToolchainInfo): string {
  return /\((.+)\)/.exec(name)?.[1] ?? "";
}

/** Upstream LLVM before ROCm, and each oldest first. Two builds of one version are equal. */
function compareVersions(a: ToolchainInfo, b: ToolchainInfo): number {
  return a.vendor.localeCompare(b.vendor) || a.llvmMajor - b.llvmMajor || NUMERIC.compare(versionOf(a), versionOf(b));
}

/** By version, and builds of trunk by their time. */
export function compareToolchains(a: ToolchainInfo, b: ToolchainInfo): number {
  return compareVersions(a, b) || NUMERIC.compare(buildTimeOf(a), buildTimeOf(b));
}

/** A build without assertions does not take the place of one that has them, nor the other way round. */
export function supersedes(a: ToolchainInfo, b: ToolchainInfo): boolean {
  return (a.hasAssertions === b.hasAssertions ? compareToolchains : compareVersions)(a, b) > 0;
}
