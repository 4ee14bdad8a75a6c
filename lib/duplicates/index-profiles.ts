import type { Transaction } from "@/lib/db/client";
import type { Profile } from "./profile";

export interface NumberedProfile {
  number: number;
  profile: Profile;
}

/** Makes any number of issues matchable in one statement. They have no profile yet. */
export async function indexProfiles(tx: Transaction, issues: NumberedProfile[]): Promise<void> {
  const rows = issues.map(({ number, profile: { terms, crashes } }) => ({
    number,
    keys: terms.map(({ key }) => key),
    weights: terms.map(({ weight }) => weight),
    words: terms.map(({ word }) => word),
    crashes,
    signatures: crashes.flatMap(({ signatures }) => signatures),
  }));
  // No row is updated, so writers share no lock. Names go in sorted, so that two cannot wait for each other's.
  await tx.$executeRaw`
    WITH given AS (
      SELECT * FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb)
        AS t (number int, keys int[], weights smallint[], words text[], crashes jsonb, signatures jsonb)
    ), signed AS (
      SELECT number, s.* FROM given, jsonb_to_recordset(signatures) AS s (id text, name text, "isSpecific" boolean)
    ), names AS (
      INSERT INTO signatures (id, name, is_specific) SELECT id, name, "isSpecific" FROM signed ORDER BY id
      ON CONFLICT DO NOTHING
    ), links AS (
      INSERT INTO issue_signatures (signature_id, issue_number) SELECT DISTINCT id, number FROM signed
    ), terms AS (
      INSERT INTO match_terms (key, issue_number) SELECT unnest(keys), number FROM given ON CONFLICT DO NOTHING
    )
    INSERT INTO match_profiles (issue_number, keys, weights, words, crashes)
    SELECT number, keys, weights, words, crashes FROM given`;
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
  await indexProfiles(tx, [{ number, profile }]);
}

/** Comes before deleting an issue, since no foreign key takes its terms with it. */
export function unindexProfile(tx: Transaction, number: number): Promise<void> {
  return dropProfile(tx, number, []);
}
