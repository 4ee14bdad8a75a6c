import type { Transaction } from "@/lib/db/client";

/** A larger one would leave the tracker too few numbers to go on with. */
const MAX_KEPT_NUMBER = 100_000_000;

/** Those of the numbers that an imported issue cannot keep. A deleted one's is not used again. */
export async function takenNumbers(tx: Transaction, numbers: number[]): Promise<Set<number>> {
  const rows = await tx.$queryRaw<{ number: number }[]>`
    SELECT number FROM issues WHERE number = ANY(${numbers}::int[])
    UNION SELECT issue_number FROM imported_issues WHERE issue_number = ANY(${numbers}::int[])`;
  return new Set([...rows.map(({ number }) => number), ...numbers.filter((number) => number > MAX_KEPT_NUMBER)]);
}

/** Gives each the number that it wants, or else the next. The caller holds the tracker's lock. */
export async function assignNumbers(tx: Transaction, wanted: number[]): Promise<number[]> {
  const taken = await takenNumbers(tx, wanted);
  const kept = wanted.map((number) => (taken.has(number) ? null : taken.add(number) && number));
  const moved = kept.filter((number) => number === null).length;
  const highest = Math.max(0, ...kept.map((number) => number ?? 0));
  const [{ last }] = await tx.$queryRaw<[{ last: number }]>`
    UPDATE tracker SET last_issue_number = greatest(last_issue_number, ${highest}::int) + ${moved}::int
    RETURNING last_issue_number AS last`;
  let next = last - moved;
  return kept.map((number) => number ?? ++next);
}
