import { hasReproducer } from "@/lib/analysis/reproducer";
import type { Facts } from "@/lib/analysis/types";
import type { FileContents } from "@/lib/attachments/file-contents";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { reindexProfile } from "@/lib/duplicates/index-profiles";
import { buildProfile } from "@/lib/duplicates/profile";
import { settle } from "@/lib/issues/settle";
import { factTexts, indexTexts } from "@/lib/search/index-texts";
import { reportAndFileRows } from "@/lib/sightings/sighting-rows";
import { syncSightings } from "@/lib/sightings/store-sightings";
import { combineFacts } from "./combine-facts";
import type { Corrections } from "./corrections";
import { factRows } from "./fact-rows";
import { collectReadings, isShared } from "./readings";

/** Rebuilds all that is derived from an issue's readings. The caller holds the issue's lock. */
export async function refreshFacts(tx: Transaction, number: number): Promise<Facts> {
  const { issue, ...report } = await tx.report.findUniqueOrThrow({
    where: { issueNumber: number },
    select: {
      body: true,
      analysis: true,
      corrections: true,
      issue: {
        select: {
          title: true,
          authorId: true,
          comments: {
            where: { analysis: { not: Prisma.DbNull } },
            select: { id: true, authorId: true, analysis: true, body: true },
            orderBy: { id: "asc" },
          },
          attachments: {
            select: { id: true, uploaderId: true, private: true, contents: true },
            orderBy: { id: "asc" },
          },
        },
      },
    },
  });
  const readings = collectReadings({ report, ...issue });
  const corrections = report.corrections as Corrections;
  const combined = combineFacts(readings.filter(isShared), corrections);
  const rows = factRows(combined);
  await tx.issue.update({
    where: { number },
    data: {
      ...rows.issue,
      hasReproducer:
        [report, ...issue.comments].some(({ body }) => hasReproducer(body)) ||
        issue.attachments.some((file) => !file.private && (file.contents as FileContents | null)?.hasReproducer),
      report: { update: rows.report },
      searchTexts: { deleteMany: { field: { in: ["message", "frames", "function"] } } },
    },
    select: { number: true },
  });
  await indexTexts(tx, number, factTexts(combined));
  await reindexProfile(tx, number, buildProfile(issue.title, report.body, combined));
  await syncSightings(
    tx,
    { issueNumber: number, source: { in: ["report", "file"] } },
    reportAndFileRows({ number, authorId: issue.authorId }, readings, corrections),
  );
  await settle(tx, number);
  return combined.facts;
}
