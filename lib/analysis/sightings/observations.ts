import type { Verdict } from "../prose/cues";
import { AXES, type Axis } from "../prose/mentions";
import type { Statement } from "../prose/statements";
import type { Passage } from "./passages";
import { combine, type Setup, valuesOn, widen } from "./setups";

export interface Observation extends Setup {
  outcome: Verdict;
}

const MAX_STATEMENTS = 200;
const SHARED_AXES: Axis[] = ["target", "rocmVersion"];

const hasAxis = ({ mentions }: Statement, axis: Axis): boolean => mentions.some((mention) => mention.axis === axis);
const isSetup = ({ outcome }: Statement): boolean => outcome === "setup";
const namesNothing = ({ mentions }: Statement): boolean => mentions.every(({ axis }) => axis === "optLevel");

/** Two verdicts that differ in one respect share the rest: "A works but B fails, with X". */
function isContrast(statement: Statement, other: Statement): boolean {
  return AXES.some((axis) => hasAxis(statement, axis) && hasAxis(other, axis));
}

/** The values that a statement leaves unsaid: those of its sentence, of what went before, or of the author's set-up. */
function impliedValues(axis: Axis, statement: Statement, passage: Passage, all: Statement[]): string[] {
  const position = all.indexOf(statement);
  const lends = (other: Statement): boolean => hasAxis(other, axis) && (isSetup(other) || isContrast(statement, other));
  const earlier = all.slice(0, position).findLast((other) => hasAxis(other, axis));
  const lender = [
    earlier && passage.statements.includes(earlier) && !passage.isTable ? earlier : undefined,
    passage.isTable ? undefined : passage.statements.find((other) => hasAxis(other, axis)),
    earlier && (!passage.isTable || isSetup(earlier)) ? earlier : undefined,
    all.slice(position).find((other) => isSetup(other) && hasAxis(other, axis)),
  ].find((other) => other && lends(other));
  const values = valuesOn(axis, lender?.mentions ?? []);
  return lender && (values.length === 1 || isSetup(lender) || passage.statements.includes(lender)) ? values : [];
}

/** "Same here." is about the set-up that stands next to it, unless another verdict already is. */
function adoptSetups(all: Statement[]): void {
  for (const [position, statement] of all.entries()) {
    if (isSetup(statement) || statement.mentions.length > 0) continue;
    const previous = all[position - 1];
    const isAlone = all.every(
      (other) => isSetup(other) || (namesNothing(other) && other.outcome === statement.outcome),
    );
    const setup = previous && isSetup(previous) ? previous : isAlone ? all.find(isSetup) : undefined;
    if (setup) statement.mentions = setup.mentions;
  }
}

/** Each verdict with every set-up that it is about. */
export function observe(passages: Passage[]): Observation[] {
  const all = passages.flatMap(({ statements }) => statements).slice(0, MAX_STATEMENTS);
  adoptSetups(all);
  return passages.flatMap((passage) =>
    passage.statements.flatMap((statement): Observation[] => {
      const { outcome, mentions } = statement;
      if (outcome === "setup" || mentions.length === 0 || !all.includes(statement)) return [];
      return SHARED_AXES.reduce(
        (setups, axis) =>
          widen(setups, axis, hasAxis(statement, axis) ? [] : impliedValues(axis, statement, passage, all)),
        combine(mentions),
      ).map((setup) => ({ ...setup, outcome }));
    }),
  );
}
