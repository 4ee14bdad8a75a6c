import { db } from "@/lib/db/client";

export interface DuplicateGroup {
  /** The signature's. */
  id: string;
  name: string;
  numbers: number[];
}

/** The issues that share a specific signature with one of these, largest group first. */
export async function findDuplicateGroups(numbers: number[]): Promise<DuplicateGroup[]> {
  const groups = await db().$queryRaw<DuplicateGroup[]>`
    SELECT s.id, s.name, array_agg(i.number ORDER BY i.number) AS numbers
    FROM signatures s JOIN issue_signatures l ON l.signature_id = s.id JOIN issues i ON i.number = l.issue_number
    WHERE s.is_specific AND i.duplicate_of IS NULL
      AND s.id IN (SELECT signature_id FROM issue_signatures JOIN unnest(${numbers}::int[]) n ON n = issue_number)
    GROUP BY s.id HAVING count(*) > 1 ORDER BY count(*) DESC, min(i.number), s.id`;
  // One crash has several signatures.
  const named = new Set<number>();
  return groups.filter((group) => {
    const isNew = group.numbers.some((number) => !named.has(number));
    for (const number of group.numbers) named.add(number);
    return isNew;
  });
}
