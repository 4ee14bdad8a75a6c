import type { AttachmentRow } from "@/lib/attachments/get-attachments";
import type { Transaction } from "@/lib/db/client";
import type { Corrections } from "@/lib/facts/corrections";
import { analyzeReport, collectReadings } from "@/lib/facts/readings";
import { failuresOn, isCorrectedAway, type Observation, observationKey, reportedSetUp } from "./observations";
import { sightingRows } from "./sighting-rows";
import type { CommentText } from "./store-sightings";

/** Gives a report that was added to a known issue the sighting that it would have had as an issue of its own. */
export async function addReportedSighting(
  tx: Transaction,
  comment: CommentText,
  corrections: Corrections,
): Promise<void> {
  const { id: commentId, issueNumber, authorId, body } = comment;
  const files = await tx.attachment.findMany({ where: { commentId, private: false }, orderBy: { id: "asc" } });
  // Here they are a report's own files, and no replies to it.
  const attachments = files.map((file) => ({ ...file, commentId: null }));
  const analysis = analyzeReport("", body);
  const readings = collectReadings({ authorId, report: { analysis, corrections }, comments: [], attachments });
  const read = await tx.sighting.findMany({ where: { commentId } });

  const misread = read.filter((sighting) => isCorrectedAway(sighting as Observation, analysis, corrections));
  await tx.sighting.updateMany({ where: { id: { in: misread.map(({ id }) => id) } }, data: { dismissed: true } });
  const unread = failuresOn(reportedSetUp(readings, authorId, corrections)).filter(
    (failure) => !read.some((sighting) => observationKey(sighting) === observationKey(failure)),
  );
  await tx.sighting.createMany({ data: sightingRows(unread, { issueNumber, source: "entered", authorId, commentId }) });
}

/** Such a sighting mixes a text with its files, so it goes when one that it agrees with is made private or deleted. */
export async function dropReportedSightings(tx: Transaction, { commentId, contents }: AttachmentRow): Promise<void> {
  if (commentId === null || !contents) return;
  const analyses = contents.files.map(({ analysis }) => analysis);
  await tx.sighting.deleteMany({
    where: {
      commentId,
      source: "entered",
      OR: [
        { target: { in: analyses.flatMap(({ targets }) => targets) } },
        { rocmVersion: { in: analyses.flatMap(({ rocmVersion }) => rocmVersion ?? []) } },
        { llvmMajor: { in: analyses.flatMap(({ llvmMajor }) => llvmMajor ?? []) } },
      ],
    },
  });
}
