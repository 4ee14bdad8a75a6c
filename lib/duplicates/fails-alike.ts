import type { Match } from "./match-profile";

/** More than words in common: the same crash, or one that fails alike in the same pass. */
export function failsAlike({ match, isClose }: Pick<Match, "match" | "isClose">): boolean {
  return match === "same-crash" || isClose;
}
