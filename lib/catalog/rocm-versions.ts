// The tail covers builds and pre-releases: 6.4.2-120, 7.0.2.1, 7.10.0rc0, 7.10.0a20251124.
const VERSION = /^(?:rocm[- ]?)?v?(\d{1,3})(?:\.(\d{1,3})(?:\.(\d{1,3})(?:(?:[-.+]|a|rc|dev)[\w.+-]*)?)?)?(?:\.x)?$/i;

/** A number that sorts as the version does (2.10 after 2.9) and fits a 32-bit column. */
export function rocmKey(version: string): number | null {
  return rocmKeyRange(version)?.min ?? null;
}

/** The keys that a version covers: "6.2" is every 6.2.x, and "6" every 6.x. */
export function rocmKeyRange(version: string): { min: number; max: number } | null {
  const match = VERSION.exec(version.trim());
  if (!match) return null;
  const [, major, minor, patch] = match;
  const min = Number(major) * 1_000_000 + Number(minor ?? 0) * 1_000 + Number(patch ?? 0);
  const width = minor === undefined ? 1_000_000 : patch === undefined ? 1_000 : 1;
  return { min, max: min + width - 1 };
}

/** The last minor number of each finished major release. There is no 8 or 9. */
const LAST_MINOR: Record<string, number> = { 1: 9, 2: 10, 3: 10, 4: 5, 5: 7, 6: 5, 7: 15 };

/** False for numbers that no ROCm release has or will have, such as the kernel's 6.8 and CUDA's 12.4. */
export function couldBeRocmRelease(version: string): boolean {
  const [major = "", minor = "0"] = version.split(".");
  return !/^0\d/.test(minor) && (major === "10" || Number(minor) <= (LAST_MINOR[major] ?? -1));
}
