import { AXES } from "../prose/mentions";
import type { Observation } from "./observations";

export function isSameCell(one: Observation, other: Observation): boolean {
  return one.target === other.target && one.rocmVersion === other.rocmVersion;
}

/** True when `precise` says all that `rough` does: "6.2.4 on gfx90a" covers "6.2". */
function covers(precise: Observation, rough: Observation): boolean {
  return (
    precise.outcome === rough.outcome &&
    AXES.every((axis) => {
      const [value, other] = [rough[axis], precise[axis]];
      return (
        !value ||
        value === other ||
        other?.startsWith(`${value}.`) ||
        (axis !== "target" && axis !== "rocmVersion" && !other)
      );
    })
  );
}

/** Each observation once, in its most precise form. */
export function merge(observations: Observation[]): Observation[] {
  const kept: Observation[] = [];
  for (const next of observations) {
    const index = kept.findIndex((other) => covers(other, next) || covers(next, other));
    const other = kept[index];
    if (!other) kept.push(next);
    else {
      const [precise, rough] = covers(other, next) ? [other, next] : [next, other];
      kept[index] = {
        ...precise,
        llvmMajor: precise.llvmMajor ?? rough.llvmMajor,
        optLevel: precise.optLevel ?? rough.optLevel,
      };
    }
  }
  return kept.filter((one) => !kept.some((other) => other !== one && covers(other, one) && !covers(one, other)));
}

/** Where the same set-up is said to fail and to work, what works is something else: another program, the host build. */
export function dropContradicted(observations: Observation[]): Observation[] {
  const differs = (one: Observation, other: Observation): boolean =>
    !isSameCell({ ...one, rocmVersion: one.rocmVersion ?? other.rocmVersion }, other) ||
    one.optLevel !== undefined ||
    (one.llvmMajor ?? other.llvmMajor) !== other.llvmMajor;
  const failing = observations.filter(({ outcome }) => outcome === "fails");
  return observations.filter((one) => one.outcome === "fails" || failing.every((other) => differs(one, other)));
}
