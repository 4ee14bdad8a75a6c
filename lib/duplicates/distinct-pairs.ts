import { Prisma } from "@/lib/db/generated/client";

export function pairOf(a: number, b: number): { lowerNumber: number; higherNumber: number } {
  return { lowerNumber: Math.min(a, b), higherNumber: Math.max(a, b) };
}

/** Selects the issues that someone said are another bug than this one. */
export function distinctFrom(number: number): Prisma.Sql {
  return Prisma.sql`
    SELECT higher_number FROM not_duplicates WHERE lower_number = ${number}
    UNION ALL SELECT lower_number FROM not_duplicates WHERE higher_number = ${number}`;
}
