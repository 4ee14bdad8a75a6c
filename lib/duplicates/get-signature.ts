import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import type { Signature } from "@/lib/analysis/signature/sign-crash";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { visibleIssues } from "@/lib/issues/visibility";
import { isFailureOfIssue } from "@/lib/search/sighting-terms";
import { storable } from "@/lib/text/storable";
import { signatureHolders } from "./signature-holders";

export interface SignatureSummary extends Signature {
  firstSeen: Date;
  lastSeen: Date;
  targets: string[];
  rocmVersions: string[];
  llvmMajors: number[];
}

/** A signature is known only to those who may see an issue that holds it. */
export async function getSignature(viewer: Viewer, id: string): Promise<SignatureSummary> {
  await requireReader(viewer);
  const [summary] = await db().$queryRaw<SignatureSummary[]>`
    WITH held AS (
      SELECT i.* FROM issues i
      WHERE i.number IN (SELECT number FROM (${signatureHolders(Prisma.sql`${storable(id)}`)}) h) AND ${visibleIssues(viewer)}
    ), seen AS (
      SELECT s.* FROM held i JOIN sightings s ON ${isFailureOfIssue(viewer)}
    )
    SELECT id, name, is_specific AS "isSpecific",
      (SELECT min(created_at) FROM held) AS "firstSeen",
      greatest((SELECT max(created_at) FROM held), (SELECT max(created_at) FROM seen)) AS "lastSeen",
      ARRAY(SELECT target FROM seen WHERE target IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1) AS targets,
      ARRAY(SELECT rocm_version FROM seen WHERE rocm_key IS NOT NULL GROUP BY 1 ORDER BY min(rocm_key)) AS "rocmVersions",
      ARRAY(SELECT DISTINCT llvm_major FROM seen WHERE llvm_major IS NOT NULL AND rocm_key IS NULL ORDER BY 1) AS "llvmMajors"
    FROM signatures WHERE id = ${storable(id)} AND EXISTS (SELECT FROM held)`;
  if (!summary) throw new Refusal("not-found", "No issue has this signature.");
  return summary;
}

export type SignatureLink = Pick<Signature, "id" | "name">;

/** Selects as JSON the best signature of each crash of the issue `i` and of its duplicates. */
export const ISSUE_SIGNATURES = Prisma.sql`(
  SELECT coalesce(json_agg(json_build_object('id', id, 'name', name) ORDER BY is_carried, place), '[]') FROM (
    SELECT crash #>> '{signatures,0,id}' AS id, min(crash #>> '{signatures,0,name}') AS name,
      bool_and(p.issue_number <> i.number) AS is_carried, min(place) AS place
    FROM match_profiles p, jsonb_array_elements(p.crashes) WITH ORDINALITY AS c (crash, place)
    WHERE p.issue_number = ANY(i.number || ARRAY(SELECT number FROM issues WHERE duplicate_of = i.number AND NOT confidential))
    GROUP BY 1
  ) signed WHERE id IS NOT NULL)`;
