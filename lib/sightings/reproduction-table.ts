import { rocmKey } from "@/lib/catalog/rocm-versions";
import { describeRange, type VersionVerdict } from "@/lib/runs/describe-range";
import type { SightingRecord } from "./get-sightings";

export type Verdict = "fails" | "works" | "both";

export interface Cell {
  /** Null when all that was said of it has been dismissed. */
  verdict: Verdict | null;
  /** Such as "fails at -O0, works at -O1", where the level makes the difference. */
  levels: string | null;
  sightings: SightingRecord[];
}

/** ROCm's compiler is a fork, so its releases and upstream LLVM's are never compared. */
type Axis = "ROCm" | "LLVM" | "unknown";

export interface VersionRow {
  axis: Axis;
  version: string;
  /** One for each target; null is untested. */
  cells: (Cell | null)[];
}

export interface ReproductionTable {
  /** Null stands for sightings that name no GPU, and comes last. */
  targets: (string | null)[];
  rows: VersionRow[];
  /** Such as "gfx906: last good 5.2.3, first bad 5.3.2". */
  summary: string[];
  /** The failing combinations on which nobody has seen it work. */
  notRetested: string[];
}

const AXES: Axis[] = ["ROCm", "LLVM", "unknown"];

function versionOf({ rocmVersion, llvmMajor }: SightingRecord): Pick<VersionRow, "axis" | "version"> {
  if (rocmVersion !== null) return { axis: "ROCm", version: rocmVersion };
  return llvmMajor === null ? { axis: "unknown", version: "" } : { axis: "LLVM", version: String(llvmMajor) };
}

function levelsOf(sightings: SightingRecord[], outcome: SightingRecord["outcome"]): (string | null)[] {
  return [
    ...new Set(
      sightings
        .filter((sighting) => sighting.outcome === outcome && !sighting.dismissed)
        .map(({ optLevel }) => optLevel),
    ),
  ].sort();
}

function toCell(sightings: SightingRecord[], failingLevels: (string | null)[]): Cell | null {
  if (sightings.length === 0) return null;
  const [fails, works] = [levelsOf(sightings, "fails"), levelsOf(sightings, "works")];
  const verdict = fails.length > 0 ? (works.length > 0 ? "both" : "fails") : works.length > 0 ? "works" : null;
  const at = (levels: (string | null)[]): string => `at ${levels.map((level) => `-${level}`).join(", ")}`;
  // Where a cell has failures at known levels, those are the ones that a good run must repeat.
  const toRetest = fails.length > 0 && !fails.includes(null) ? fails : failingLevels;
  if (works.length === 0 || works.some((level) => retests(level, toRetest)))
    return { verdict, levels: null, sightings };
  const failing = fails.length === 0 ? [] : [fails.includes(null) ? "fails" : `fails ${at(fails)}`];
  return { verdict, levels: [...failing, `works ${at(works)}`].join(", "), sightings };
}

/** A good run at -O1 says nothing about a bug that shows at -O0. */
function retests(level: string | null, failingLevels: (string | null)[]): boolean {
  return level === null || failingLevels.length === 0 || failingLevels.includes(level);
}

function isBad(cell: Cell | null | undefined): boolean {
  return cell?.verdict === "fails" || cell?.verdict === "both";
}

function isGood(cell: Cell | null | undefined): boolean {
  return cell?.verdict === "works" && cell.levels === null;
}

function verdictOf({ axis, version, cells }: VersionRow, column: number): VersionVerdict {
  const cell = cells[column];
  return {
    name: axis === "LLVM" ? `LLVM ${version}` : version,
    isBad: isBad(cell),
    isGood: isGood(cell),
    wasRun: cell?.sightings.some(({ source, dismissed }) => source === "run" && !dismissed) ?? false,
  };
}

/** "Fails on 7.0" adds nothing to "fails on 7.0.1", and is neither before nor after it. */
function isSaidMoreExactly(row: VersionRow, rows: VersionRow[], column: number): boolean {
  const verdict = row.cells[column]?.verdict;
  return rows.some(({ version, cells }) => version.startsWith(`${row.version}.`) && cells[column]?.verdict === verdict);
}

function summarise(rows: VersionRow[], column: number): string[] {
  const known = (["ROCm", "LLVM"] as const).flatMap((axis) => {
    const versions = rows
      .filter((row) => row.axis === axis && (axis === "LLVM" || !isSaidMoreExactly(row, rows, column)))
      .map((row) => verdictOf(row, column));
    const range = describeRange(versions);
    const good = versions.filter((each) => each.isGood).map(({ name }) => name);
    return range.length === 0 && good.length > 0 ? [`works on ${good.join(", ")}`] : range;
  });
  const unversioned = rows.find(({ axis }) => axis === "unknown")?.cells[column];
  if (isBad(unversioned) && !rows.some((row) => row.axis !== "unknown" && isBad(row.cells[column])))
    return ["fails", ...known];
  return known.length === 0 && isGood(unversioned) ? ["works"] : known;
}

export function reproductionTable(sightings: SightingRecord[]): ReproductionTable {
  const named = [...new Set(sightings.map(({ target }) => target))];
  const targets = [...named.filter((target) => target !== null), ...named.filter((target) => target === null)];
  const failingLevels = levelsOf(sightings, "fails").filter((level) => level !== null);
  const versions = new Map<string, Pick<VersionRow, "axis" | "version"> & { sightings: SightingRecord[] }>();
  for (const sighting of sightings) {
    const place = versionOf(sighting);
    const key = `${place.axis} ${place.version}`;
    if (!versions.has(key)) versions.set(key, { ...place, sightings: [] });
    versions.get(key)?.sightings.push(sighting);
  }
  const rows = [...versions.values()]
    .sort(
      (a, b) => AXES.indexOf(a.axis) - AXES.indexOf(b.axis) || (rocmKey(a.version) ?? 0) - (rocmKey(b.version) ?? 0),
    )
    .map(({ axis, version, sightings }) => ({
      axis,
      version,
      cells: targets.map((target) =>
        toCell(
          sightings.filter((sighting) => sighting.target === target),
          failingLevels,
        ),
      ),
    }));

  const gpu = (target: string | null): string => target ?? "GPU not given";
  const onlyGood = targets.filter((target, column) => {
    const cells = rows.map((row) => row.cells[column]);
    return target !== null && cells.some(isGood) && !cells.some(isBad);
  });
  return {
    targets,
    rows,
    summary: [
      ...targets.flatMap((target, column) => {
        const parts = target !== null && onlyGood.includes(target) ? [] : summarise(rows, column);
        return parts.length > 0 ? `${gpu(target)}: ${parts.join(", ")}` : [];
      }),
      ...(onlyGood.length > 0 ? [`no failure on ${onlyGood.join(", ")}`] : []),
    ],
    notRetested: targets.flatMap((target, column) =>
      rows
        .filter(({ cells }) => cells[column]?.verdict === "fails" || (isBad(cells[column]) && cells[column]?.levels))
        .map(({ axis, version }) => (axis === "unknown" ? gpu(target) : `${gpu(target)} on ${axis} ${version}`)),
    ),
  };
}
