import releases from "./data/rocm-releases.json";
import { rocmKey, rocmKeyRange } from "./rocm-versions";

export interface Release {
  version: string;
  /** Null for a tag that was never announced. */
  date: string | null;
  llvmMajor: number | null;
  isPreview: boolean;
}

/** In order of number, which is not the order of date: 7.9.0 came before 7.1.0. */
const RELEASES: (Release & { key: number })[] = releases.map((release) => ({
  ...release,
  key: rocmKey(release.version) ?? 0,
}));

export function findRelease(version: string): Release | null {
  const range = rocmKeyRange(version);
  return RELEASES.find(({ key }) => key === range?.min && key === range.max) ?? null;
}

/** A version that the table lacks counts as no older than the one before it in its series. */
function earliestDate(key: number): string | null {
  const series = Math.floor(key / 1000);
  return (
    RELEASES.findLast((known) => known.date && known.key <= key && Math.floor(known.key / 1000) === series)?.date ??
    null
  );
}

/** Whether every release that `version` can mean has a fix that first shipped in `fixedIn`. */
export function hasFix(version: string, fixedIn: string): boolean {
  const [key, fixKey] = [rocmKey(version), rocmKey(fixedIn)];
  if (key === null || fixKey === null || key < fixKey) return false;
  const [date, fixDate] = [earliestDate(key), earliestDate(fixKey)];
  return date === null || fixDate === null || date >= fixDate;
}

/** The fix's own release or, where that would be a step back in number, the next one that has it. */
export function releaseToMoveTo(version: string | null, fixedIn: string): string {
  const key = (version && rocmKey(version)) || 0;
  if (key < (rocmKey(fixedIn) ?? 0)) return fixedIn;
  return RELEASES.find((known) => known.date && known.key > key && hasFix(known.version, fixedIn))?.version ?? fixedIn;
}
