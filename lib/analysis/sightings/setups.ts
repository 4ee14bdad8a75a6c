import type { Axis, Mention } from "../prose/mentions";

/** What was run, as far as it is known. */
export type Setup = Partial<Record<Axis, string>>;

const MAX_SETUPS = 64;

export function valuesOn(axis: Axis, mentions: Mention[]): string[] {
  return [...new Set(mentions.filter((mention) => mention.axis === axis).map(({ value }) => value))];
}

/** Each set-up with each of the values, where it has none of its own. */
export function widen(setups: Setup[], axis: Axis, values: string[]): Setup[] {
  return setups
    .flatMap((setup) =>
      setup[axis] || values.length === 0 ? [setup] : values.map((value) => ({ ...setup, [axis]: value })),
    )
    .slice(0, MAX_SETUPS);
}

/** The set-ups that names stand for: "A and B with X" is two, and so is "A with X and B with Y". */
export function combine(mentions: Mention[]): Setup[] {
  const groups: Mention[][] = [];
  for (const mention of mentions) {
    const group = groups.at(-1);
    const startsOver = group?.at(-1)?.axis !== mention.axis && group?.some(({ axis }) => axis === mention.axis);
    const isRepeat = group?.some(({ value }) => value === mention.value) && mention.axis !== group[0]?.axis;
    if (!group || (startsOver && !isRepeat)) groups.push([mention]);
    else group.push(mention);
  }
  const axes = [...new Set(mentions.map(({ axis }) => axis))];
  return groups.flatMap((group) =>
    axes.reduce<Setup[]>(
      (setups, axis) => {
        const [own, all] = [valuesOn(axis, group), valuesOn(axis, mentions)];
        return widen(setups, axis, own.length === 0 && all.length === 1 ? all : own);
      },
      [{}],
    ),
  );
}
