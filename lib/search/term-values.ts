import { Prisma } from "@/lib/db/generated/client";
import { nearMiss, QueryMistake } from "./query-mistake";
import type { Value } from "./query-tokens";

/** The entry of `choices` that a value names, in any letter case. */
export function choose<Choice>(what: string, { text, span }: Value, choices: Record<string, Choice>): Choice {
  const names = Object.keys(choices);
  const name = names.find((known) => known.toLowerCase() === text.toLowerCase());
  if (name !== undefined) return choices[name] as Choice;
  throw new QueryMistake(`"${text}" is not one of ${what}: ${names.join(", ")}.`, span, nearMiss(text, names));
}

/** What one written value covers: 6.2 is every 6.2.x, and a date is a whole day. */
export interface Bounds<Limit> {
  min: Limit;
  max: Limit;
}

/** Reads `6.2`, `>=6.2`, `5.7..6.1` and `*..6.1` as a condition on a column. */
export function inRange<Limit extends number | Date>(
  column: Prisma.Sql,
  { text, span }: Value,
  boundsOf: (text: string) => Bounds<Limit> | null,
  example: string,
): Prisma.Sql {
  function bounds(part: string): Bounds<Limit> {
    const found = boundsOf(part);
    if (found) return found;
    throw new QueryMistake(`"${text}" is not a value or a range, such as ${example}.`, span);
  }
  const [, operator, operand = ""] = /^([<>]=?)(.*)$/.exec(text) ?? [];
  if (operator === ">=") return Prisma.sql`${column} >= ${bounds(operand).min}`;
  if (operator === ">") return Prisma.sql`${column} > ${bounds(operand).max}`;
  if (operator === "<=") return Prisma.sql`${column} <= ${bounds(operand).max}`;
  if (operator === "<") return Prisma.sql`${column} < ${bounds(operand).min}`;

  const [, from = text, to = text] = /^(.*?)\.\.(.*)$/.exec(text) ?? [];
  if (from === "*") return Prisma.sql`${column} <= ${bounds(to).max}`;
  if (to === "*") return Prisma.sql`${column} >= ${bounds(from).min}`;
  const [{ min }, { max }] = [bounds(from), bounds(to)];
  if (min > max) throw new QueryMistake("This range runs backwards.", span, `${to}..${from}`);
  return Prisma.sql`${column} BETWEEN ${min} AND ${max}`;
}

export function wholeNumber(text: string): Bounds<number> | null {
  return /^\d{1,9}$/.test(text) ? { min: Number(text), max: Number(text) } : null;
}

/** A day in UTC. */
export function day(text: string): Bounds<Date> | null {
  const min = new Date(`${text}T00:00:00.000Z`);
  // Date turns 30 February into March rather than refusing it.
  const isReal =
    /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(min.getTime()) && min.toISOString().startsWith(text);
  return isReal ? { min, max: new Date(`${text}T23:59:59.999Z`) } : null;
}

export function escapeLike(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}
