import { z } from "zod";
import { type Actor, requireOwnerOrMaintainer, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db, type Transaction } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { FACT_SCHEMAS } from "@/lib/facts/corrections";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { recordChanges } from "@/lib/issues/changes";
import { settle } from "@/lib/issues/settle";
import { lockVisibleIssue, visibleIssues, visibleSightings } from "@/lib/issues/visibility";
import { idSchema, parseInput } from "@/lib/parse-input";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { failuresOn, type Observation, observationKey } from "./observations";
import { sightingRows } from "./sighting-rows";

export const newSightingSchema = z.strictObject({
  outcome: z.enum(["fails", "works"], "The outcome is fails or works."),
  target: FACT_SCHEMAS.targets.prefault([]),
  rocmVersion: FACT_SCHEMAS.rocmVersion.default(null),
  llvmMajor: FACT_SCHEMAS.llvmMajor.default(null),
  optLevel: FACT_SCHEMAS.optLevel.default(null),
});

/** "I see this too" or "works for me". Saying the same again changes nothing. */
export async function addSighting(viewer: Viewer, issueNumber: number, input: unknown): Promise<void> {
  requireSignedIn(viewer);
  const { outcome, target, ...compiler } = parseInput(newSightingSchema, input);
  const observations = failuresOn({ targets: target, ...compiler }).map((observation) => ({ ...observation, outcome }));
  if (observations.length === 0) throw new Refusal("invalid", "Name the GPU or the version that you tried.");
  await db().$transaction((tx) => enterSightings(tx, viewer, issueNumber, observations));
}

export async function enterSightings(
  tx: Transaction,
  viewer: Actor,
  issueNumber: number,
  observations: Observation[],
): Promise<void> {
  const provenance = { issueNumber, source: "entered", authorId: viewer.id } as const;
  await lockVisibleIssue(tx, viewer, issueNumber);
  const earlier = await tx.sighting.findMany({ where: { ...provenance, originId: null, dismissed: false } });
  const fresh = observations.filter(
    (observation) => !earlier.some((known) => observationKey(known) === observationKey(observation)),
  );
  if (fresh.length === 0) return;
  await tx.sighting.createMany({ data: sightingRows(fresh, provenance) });
  await recordChanges(tx, viewer, issueNumber, [{ type: "sighted", observations: fresh }]);
  await tx.issue.updateMany({ where: { number: issueNumber }, data: { updatedAt: new Date() } });
  await settle(tx, issueNumber);
  await afterIssueChange(tx, viewer, issueNumber);
}

export const sightingChangeSchema = z.strictObject({ dismissed: z.boolean() });

/** A copy on an original is dismissed together with the duplicate's own. */
export async function updateSighting(viewer: Viewer, issueNumber: number, id: number, input: unknown): Promise<void> {
  requireSignedIn(viewer);
  const { dismissed } = parseInput(sightingChangeSchema, input);
  await db().$transaction(async (tx) => {
    const [origin] = await tx.$queryRaw<{ id: number; issueNumber: number; authorId: number }[]>`
      SELECT o.id, o.issue_number AS "issueNumber", o.author_id AS "authorId"
      FROM issues i JOIN sightings s ON s.issue_number = i.number JOIN sightings o ON o.id = coalesce(s.origin_id, s.id)
      WHERE i.number = ${parseInput(idSchema, issueNumber)} AND s.id = ${parseInput(idSchema, id)} 
        AND ${visibleIssues(viewer)} AND ${visibleSightings(viewer)}`;
    if (!origin) throw new Refusal("not-found", `Issue #${issueNumber} has no such sighting.`);
    await lockVisibleIssue(tx, viewer, origin.issueNumber);
    requireOwnerOrMaintainer(viewer, origin.authorId, "dismiss a sighting");
    await tx.sighting.updateMany({ where: { id: origin.id }, data: { dismissed } });
    // A dismissed paste lends the issue nothing.
    await refreshFacts(tx, origin.issueNumber);
    await afterIssueChange(tx, viewer, origin.issueNumber);
  });
}
