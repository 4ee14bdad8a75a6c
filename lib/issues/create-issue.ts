import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { hasReproducer } from "@/lib/analysis/reproducer";
import { ANALYZER_VERSION } from "@/lib/analysis/version";
import { claimDraftFiles } from "@/lib/attachments/draft-files";
import { db } from "@/lib/db/client";
import { toJson } from "@/lib/db/json";
import { indexProfiles } from "@/lib/duplicates/index-profiles";
import { buildProfile } from "@/lib/duplicates/profile";
import { combineFacts } from "@/lib/facts/combine-facts";
import { correctionsSchema } from "@/lib/facts/corrections";
import { factRows } from "@/lib/facts/fact-rows";
import { analyzeReport, collectReadings } from "@/lib/facts/readings";
import { refreshFacts } from "@/lib/facts/refresh-facts";
import { parseInput } from "@/lib/parse-input";
import { afterIssueChange } from "@/lib/routing/after-issue-change";
import { factTexts, indexTexts } from "@/lib/search/index-texts";
import { reportAndFileRows } from "@/lib/sightings/sighting-rows";
import { recordBackReferences } from "./back-references";
import { issuePatchSchema } from "./issue-patch";
import {
  draftFilesSchema,
  type Masked,
  maskedIn,
  ownKey,
  reportSchema,
  submissionKeySchema,
  titleSchema,
} from "./post-fields";
import { settle } from "./settle";
import { applyPatch } from "./update-issue";

export const newIssueSchema = z.strictObject({
  title: titleSchema,
  body: reportSchema.prefault(""),
  confidential: z.boolean().default(false),
  facts: correctionsSchema.default({}),
  attachments: draftFilesSchema,
  submissionKey: submissionKeySchema,
  ...issuePatchSchema.pick({ labels: true, assignees: true, milestone: true }).shape,
});

export async function createIssue(viewer: Viewer, input: unknown): Promise<{ number: number } & Masked> {
  requireSignedIn(viewer);
  const { title, body, confidential, facts, attachments, submissionKey, ...triage } = parseInput(newIssueSchema, input);
  const key = ownKey(viewer, submissionKey);
  const analysis = analyzeReport(title.text, body.text);
  const readings = collectReadings({ authorId: viewer.id, report: { analysis }, comments: [], attachments: [] });
  const combined = combineFacts(readings, facts);
  const rows = factRows(combined);
  const profile = buildProfile(title.text, body.text, combined);

  const number = await db().$transaction(async (tx) => {
    if (key) {
      // The second click of a double click waits here until the first has committed.
      await tx.$executeRaw`SELECT 1 FROM tracker FOR UPDATE`;
      const earlier = await tx.report.findFirst({ where: { submissionKey: key }, select: { issueNumber: true } });
      if (earlier) return earlier.issueNumber;
    }
    const [{ number }] = await tx.$queryRaw<[{ number: number }]>`
      UPDATE tracker SET last_issue_number = last_issue_number + 1 RETURNING last_issue_number AS number`;
    await tx.issue.createMany({
      data: {
        number,
        title: title.text,
        authorId: viewer.id,
        confidential,
        hasReproducer: hasReproducer(body.text),
        ...rows.issue,
      },
    });
    await tx.report.createMany({
      data: {
        issueNumber: number,
        body: body.text,
        analysis: toJson(analysis),
        analyzerVersion: ANALYZER_VERSION,
        corrections: toJson(facts),
        submissionKey: key,
        ...rows.report,
      },
    });
    await tx.sighting.createMany({ data: reportAndFileRows({ number, authorId: viewer.id }, readings, facts) });
    await indexTexts(tx, number, { title: title.text, body: body.text, ...factTexts(combined) });
    await indexProfiles(tx, [{ number, profile }]);
    if (attachments.length > 0) {
      await claimDraftFiles(tx, viewer, attachments, { issueNumber: number, commentId: null });
      await refreshFacts(tx, number);
    } else {
      await settle(tx, number);
    }
    if (Object.keys(triage).length > 0) await applyPatch(tx, viewer, number, triage);
    await recordBackReferences(tx, viewer, number, body.text);
    await afterIssueChange(tx, viewer, number, { commentId: null, body: body.text });
    return number;
  });
  return { number, masked: maskedIn(title, body) };
}
