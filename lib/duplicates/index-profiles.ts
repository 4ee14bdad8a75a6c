import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { rowWrites } from "@/lib/db/insert-rows";
import { toJsonText } from "@/lib/db/json";
import { type Write, writeTogether } from "@/lib/db/write-together";
import type { Profile } from "./profile";

export interface NumberedProfile {
  number: number;
  profile: Profile;
}

/** Makes any number of issues matchable. They have no profile yet. No row is updated, so writers share no lock. */
export function profileWrites(issues: NumberedProfile[]): Write[] {
  const signed = issues.flatMap(({ number, profile }) =>
    profile.crashes.flatMap(({ signatures }) => signatures.map((signature) => ({ number, ...signature }))),
  );
  const signatures = Prisma.sql`
    jsonb_to_recordset(${toJsonText(signed)}::jsonb) AS s (number int, id text, name text, "isSpecific" boolean)`;
  const terms = issues.flatMap(({ number, profile }) => profile.terms.map(({ key }) => ({ key, number })));
  const profiles = issues.map(({ number, profile: { terms, crashes } }) => ({
    issueNumber: number,
    keys: terms.map(({ key }) => key),
    weights: terms.map(({ weight }) => weight),
    words: terms.map(({ word }) => word),
    crashes,
  }));
  return [
    // Names go in sorted, so that two writers cannot wait for each other's.
    Prisma.sql`
      INSERT INTO signatures (id, name, is_specific) SELECT id, name, "isSpecific" FROM ${signatures} ORDER BY id
      ON CONFLICT DO NOTHING`,
    Prisma.sql`INSERT INTO issue_signatures (signature_id, issue_number) SELECT DISTINCT id, number FROM ${signatures}`,
    Prisma.sql`
      INSERT INTO match_terms (key, issue_number)
      SELECT * FROM unnest(${terms.map(({ key }) => key)}::int[], ${terms.map(({ number }) => number)}::int[])
      ON CONFLICT DO NOTHING`,
    ...rowWrites("match_profiles", profiles),
  ];
}

async function dropProfile(tx: Transaction, number: number, keptKeys: number[]): Promise<void> {
  await tx.$executeRaw`
    WITH profile AS (DELETE FROM match_profiles WHERE issue_number = ${number} RETURNING keys),
      links AS (DELETE FROM issue_signatures WHERE issue_number = ${number})
    DELETE FROM match_terms WHERE issue_number = ${number}
      AND key = ANY(ARRAY(SELECT unnest(keys) FROM profile EXCEPT SELECT unnest(${keptKeys}::int[])))`;
}

/** Replaces an issue's profile. The caller holds the issue's lock. */
export async function reindexProfile(tx: Transaction, number: number, profile: Profile): Promise<void> {
  const keptKeys = profile.terms.map(({ key }) => key);
  await dropProfile(tx, number, keptKeys);
  await writeTogether(tx, profileWrites([{ number, profile }]));
}

/** Comes before deleting an issue, since no foreign key takes its terms with it. */
export function unindexProfile(tx: Transaction, number: number): Promise<void> {
  return dropProfile(tx, number, []);
}
