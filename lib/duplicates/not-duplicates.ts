import { requireOwnerOrMaintainer, requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { db } from "@/lib/db/client";
import { Refusal } from "@/lib/errors";
import { recordChanges } from "@/lib/issues/changes";
import { settle } from "@/lib/issues/settle";
import { lockVisibleIssue, requireVisibleIssue } from "@/lib/issues/visibility";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { pairOf } from "./distinct-pairs";

/** Stops two issues from being suggested for each other, until one is closed as a duplicate of the other. */
export async function markNotDuplicate(viewer: Viewer, number: number, other: number): Promise<void> {
  requireSignedIn(viewer);
  await requireVisibleIssue(viewer, other);
  if (number === other) throw new Refusal("invalid", "Name another issue than this one.");
  const pair = pairOf(number, other);
  await db().$transaction(async (tx) => {
    const lower = await lockVisibleIssue(tx, viewer, pair.lowerNumber);
    const higher = await lockVisibleIssue(tx, viewer, pair.higherNumber);
    requireOwnerOrMaintainer(
      viewer,
      (lower.number === other ? higher : lower).authorId,
      "say that an issue is no duplicate",
    );
    const closed = await tx.issue.findFirst({
      where: { number: { in: [number, other] }, duplicateOf: { in: [number, other] } },
    });
    if (closed)
      throw new Refusal("conflict", `#${closed.number} is closed as a duplicate of the other. Reopen it first.`);
    if ((await tx.notDuplicate.createMany({ data: pair, skipDuplicates: true })).count === 0) return;
    await recordChanges(tx, viewer, number, [{ type: "not-duplicate", issue: other }]);
    await settle(tx, number);
    await settle(tx, other);
    for (const changed of [number, other]) await afterIssueChange(tx, viewer, changed);
  });
}
