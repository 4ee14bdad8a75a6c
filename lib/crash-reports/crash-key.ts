import { hashSecret } from "@/lib/accounts/secrets";
import { isReproducerFile } from "@/lib/analysis/reproducer";
import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import type { Analysis } from "@/lib/analysis/types";

/** Drivers add a random part to the names of their temporary files. */
function inputNames(command: string): string[] {
  const names = command.split(/\s+/).map((word) => word.replace(/["']/g, "").replace(/^.*[\\/]/, ""));
  return [...new Set(names.filter(isReproducerFile).map((name) => name.replace(/-[\da-f]{6}(?=[.-])/g, "")))].sort();
}

/**
 * The same for every run of one crash. A generic signature, such as a bare segfault's, is shared by unrelated
 * bugs, so the key also holds the function and the files being compiled.
 */
export function crashKeyOf({ signatures }: SignedCrash, analysis: Analysis): string {
  return hashSecret(
    JSON.stringify([signatures[0]?.id, analysis.pass, analysis.function, inputNames(analysis.command ?? "")]),
  );
}
