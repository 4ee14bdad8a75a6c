import { hasReproducer } from "@/lib/analysis/reproducer";
import type { Facts } from "@/lib/analysis/types";
import type { FileContents } from "@/lib/attachments/file-contents";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { reindexProfile } from "@/lib/duplicates/index-profiles";
import { buildProfile } from "@/lib/duplicates/profile";
import { factTexts, indexTexts } from "@/lib/search/index-texts";
import { combineFacts } from "./combine-facts";
import type { Corrections } from "./corrections";
import { factRows } from "./fact-rows";
import { collectReadings } from "./readings";

/** Rebuilds all that is derived from an issue's public readings. The caller holds the issue's lock. */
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
          comments: {
            where: { analysis: { not: Prisma.DbNull } },
            select: { id: true, analysis: true, body: true },
            orderBy: { id: "asc" },
          },
          attachments: {
            where: { private: false },
            select: { id: true, private: true, contents: true },
            orderBy: { id: "asc" },
          },
        },
      },
    },
  });
  const combined = combineFacts(collectReadings({ report, ...issue }), report.corrections as Corrections);
  const rows = factRows(combined);
  await tx.issue.update({
    where: { number },
    data: {
      ...rows.issue,
      hasReproducer:
        [report, ...issue.comments].some(({ body }) => hasReproducer(body)) ||
        issue.attachments.some(({ contents }) => (contents as FileContents | null)?.hasReproducer),
      report: { update: rows.report },
      sightings: { deleteMany: {}, createMany: { data: rows.sightings } },
      searchTexts: { deleteMany: { field: { in: ["message", "frames", "function"] } } },
    },
    select: { number: true },
  });
  await indexTexts(tx, number, factTexts(combined));
  await reindexProfile(tx, number, buildProfile(issue.title, report.body, combined));
  return combined.facts;
}
