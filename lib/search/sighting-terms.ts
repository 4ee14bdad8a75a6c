import type { Viewer } from "@/lib/accounts/actor";
import { rocmKeyRange } from "@/lib/catalog/rocm-versions";
import { knownFamilies, knownTargets, resolveTargets, targetsOfFamily } from "@/lib/catalog/targets";
import { Prisma } from "@/lib/db/generated/client";
import { visibleSightings } from "@/lib/issues/visibility";
import { nearMiss, QueryMistake } from "./query-mistake";
import type { Value } from "./query-tokens";
import { choose, escapeLike, inRange, wholeNumber } from "./term-values";

/** Terms on different axes that stand side by side must hold of the same sighting. */
export type Axis = "place" | "rocm" | "llvm";

interface SightingTerm {
  axis: Axis;
  /** A condition on the sighting `s`. */
  condition(value: Value): Prisma.Sql;
}

export function onTargets(targets: string[]): Prisma.Sql {
  return Prisma.sql`s.target IN (${Prisma.join(targets)})`;
}

export function unknownTarget({ text, span }: Value): QueryMistake {
  const meant = nearMiss(text.toLowerCase(), knownTargets());
  return new QueryMistake(`"${text}" is not a GPU target or product.`, span, meant);
}

function target(value: Value): Prisma.Sql {
  if (value.text.includes("*")) {
    return Prisma.sql`s.target LIKE ${escapeLike(value.text.toLowerCase()).replaceAll("*", "%")}`;
  }
  const targets = resolveTargets(value.text);
  if (targets.length === 0) throw unknownTarget(value);
  return onTargets(targets);
}

function family(value: Value): Prisma.Sql {
  const targets = targetsOfFamily(value.text);
  if (targets.length > 0) return onTargets(targets);
  return onTargets(
    choose("the GPU families", value, Object.fromEntries(knownFamilies().map((name) => [name, targetsOfFamily(name)]))),
  );
}

export const ROCM_EXAMPLE = "6.2, >=6.2 or 5.7..6.1";

export const SIGHTING_TERMS = new Map<string, SightingTerm>([
  ["target", { axis: "place", condition: target }],
  ["family", { axis: "place", condition: family }],
  ["rocm", { axis: "rocm", condition: (value) => inRange(Prisma.sql`s.rocm_key`, value, rocmKeyRange, ROCM_EXAMPLE) }],
  [
    "llvm",
    { axis: "llvm", condition: (value) => inRange(Prisma.sql`s.llvm_major`, value, wholeNumber, "19, >=19 or 17..19") },
  ],
]);

/** Holds of the sighting `s` if it is a failure of the issue `i` that the viewer may know of. */
export function isFailureOfIssue(viewer: Viewer): Prisma.Sql {
  return Prisma.sql`s.issue_number = i.number AND s.outcome = 'fails' AND NOT s.dismissed AND ${visibleSightings(viewer)}`;
}

export function failsWhere(viewer: Viewer, conditions: Prisma.Sql[]): Prisma.Sql {
  return Prisma.sql`EXISTS (SELECT 1 FROM sightings s WHERE ${isFailureOfIssue(viewer)} AND ${Prisma.join(conditions, " AND ")})`;
}

/** Every way to take one condition from each axis. Two targets and a version ask for two sightings, each with that version. */
export function combine(axes: Prisma.Sql[][]): Prisma.Sql[][] {
  return axes.reduce<Prisma.Sql[][]>(
    (sofar, conditions) => sofar.flatMap((combination) => conditions.map((condition) => [...combination, condition])),
    [[]],
  );
}
