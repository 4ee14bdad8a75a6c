import { hasReproducer } from "@/lib/analysis/reproducer";
import type { Facts } from "@/lib/analysis/types";
import type { FileContents } from "@/lib/attachments/file-contents";
import type { Transaction } from "@/lib/db/client";
import { reindexProfile } from "@/lib/duplicates/index-profiles";
import { buildProfile } from "@/lib/duplicates/profile";
import { settle } from "@/lib/issues/settle";
import { dropOrphanedRuns } from "@/lib/runs/drop-orphaned-runs";
import { refreshRuns } from "@/lib/runs/refresh-runs";
import { factTexts, indexTexts } from "@/lib/search/index-texts";
import { reportAndFileRows } from "@/lib/sightings/sighting-rows";
import { setAsideOtherFailures, syncSightings } from "@/lib/sightings/store-sightings";
import { combineFacts, isShared } from "./combine-facts";
import { factRows } from "./fact-rows";
import { loadReadings } from "./load-readings";

/** Rebuilds all that is derived from an issue's readings. The caller holds the issue's lock. */
export async function refreshFacts(tx: Transaction, number: number): Promise<Facts> {
  const { issue, body, readings, corrections } = await loadReadings(tx, number);
  // A run that goes may make its reduced file private.
  if (issue.runs.length > 0 && (await dropOrphanedRuns(tx, number))) return refreshFacts(tx, number);
  const combined = combineFacts(readings.filter(isShared), corrections);
  const rows = factRows(combined);
  await tx.issue.update({
    where: { number },
    data: {
      ...rows.issue,
      hasReproducer:
        [{ body }, ...issue.comments].some((post) => hasReproducer(post.body)) ||
        issue.attachments.some((file) => !file.private && (file.contents as FileContents | null)?.hasReproducer),
      report: { update: rows.report },
      searchTexts: { deleteMany: { field: { in: ["message", "frames", "function"] } } },
    },
    select: { number: true },
  });
  await indexTexts(tx, number, factTexts(combined));
  const runs =
    issue.runs.length > 0
      ? await refreshRuns(tx, number, { readings, corrections, shared: combined })
      : { crashes: [], sightings: [] };
  await reindexProfile(tx, number, buildProfile(issue.title, body, combined, runs.crashes));
  await syncSightings(tx, { issueNumber: number, source: { in: ["report", "file", "run"] } }, [
    ...reportAndFileRows({ number, authorId: issue.authorId }, readings, corrections),
    ...runs.sightings,
  ]);
  await setAsideOtherFailures(tx, number, readings);
  await settle(tx, number);
  return combined.facts;
}
