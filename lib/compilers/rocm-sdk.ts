import { access } from "node:fs/promises";
import { join } from "node:path";
import type { Toolchain } from "./types";

export interface RocmSdk {
  root: string;
  hasHeaders: boolean;
  /** The folder of the device libraries. */
  libraries: string | undefined;
}

function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  );
}

/** What a ROCm has besides its compiler, each part of which is a package of its own. */
export async function findRocmSdk({ rocmRoot: root, folder, llvmMajor }: Toolchain): Promise<RocmSdk | null> {
  if (!root) return null;
  // The libraries have moved between releases.
  const places = [join(folder, `../lib/clang/${llvmMajor}/lib`), join(folder, ".."), root].map((base) =>
    join(base, "amdgcn/bitcode"),
  );
  const found = await Promise.all(places.map((place) => exists(join(place, "ocml.bc"))));
  return {
    root,
    hasHeaders: await exists(join(root, "include/hip/hip_runtime.h")),
    libraries: places[found.indexOf(true)],
  };
}
