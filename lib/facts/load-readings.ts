import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { Reading } from "./combine-facts";
import type { Corrections } from "./corrections";
import { collectReadings } from "./readings";

const SELECTED = {
  body: true,
  analysis: true,
  corrections: true,
  issue: {
    select: {
      title: true,
      authorId: true,
      runs: { select: { id: true }, take: 1 },
      sightings: {
        where: { originId: null, OR: [{ commentId: { not: null } }, { attachmentId: { not: null } }] },
        select: { commentId: true, attachmentId: true, outcome: true, dismissed: true, ofOtherFailure: true },
      },
      comments: {
        where: { OR: [{ analysis: { not: Prisma.DbNull } }, { isAddedReport: true }] },
        select: { id: true, authorId: true, analysis: true, body: true, isAddedReport: true },
        orderBy: { id: "asc" },
      },
      attachments: {
        select: { id: true, uploaderId: true, commentId: true, private: true, contents: true },
        orderBy: { id: "asc" },
      },
    },
  },
} as const satisfies Prisma.ReportSelect;

type Stored = Prisma.ReportGetPayload<{ select: typeof SELECTED }>;

export interface LoadedReadings extends Pick<Stored, "issue" | "body"> {
  readings: Reading[];
  corrections: Corrections;
}

/** All that an issue's facts come from, private files included. */
export async function loadReadings(tx: Transaction, issueNumber: number): Promise<LoadedReadings> {
  const { issue, ...report } = await tx.report.findUniqueOrThrow({ where: { issueNumber }, select: SELECTED });
  const readings = collectReadings({ report, ...issue });
  return { issue, body: report.body, readings, corrections: report.corrections as Corrections };
}
