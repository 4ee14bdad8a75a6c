import { z } from "zod";
import { requireSignedIn, type Viewer } from "@/lib/accounts/actor";
import { type ChecklistItem, checklist } from "@/lib/analysis/checklist";
import { maskSecrets } from "@/lib/analysis/secrets";
import { suggestTitle } from "@/lib/analysis/suggest-title";
import type { FactName } from "@/lib/analysis/types";
import { findAttachmentRows } from "@/lib/attachments/get-attachments";
import { Prisma } from "@/lib/db/generated/client";
import { type Suggestion, suggestForDraft } from "@/lib/duplicates/suggestions";
import { draftFilesSchema, maskedIn, reportSchema } from "@/lib/issues/post-fields";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import { type CombinedFacts, combineFacts } from "./combine-facts";
import { type Corrections, correctionsSchema } from "./corrections";
import { FACT_NAMES } from "./fact-names";
import { analyzeReport, collectReadings } from "./readings";
import { type FactsView, viewFacts } from "./view-facts";

const draftSchema = z.object({
  title: z.string().transform((title) => maskSecrets(title.slice(0, LIMITS.titleLength))),
  body: reportSchema,
  facts: z.partialRecord(z.enum(FACT_NAMES), z.string()),
  attachments: draftFilesSchema,
});
export type Draft = z.input<typeof draftSchema>;

export interface ReportPreview extends FactsView {
  suggestedTitle: string | null;
  suggestions: Suggestion[];
  checklist: ChecklistItem[];
  /** Corrections that cannot be used, each with the reason. */
  faults: Partial<Record<FactName, string>>;
  masked: string[];
  /** Some files are still being read, so asking again may give more. */
  isPending: boolean;
}

/** What filing this draft would record, as far as its author can see. It stores nothing. */
export async function previewReport(viewer: Viewer, input: Draft): Promise<ReportPreview> {
  requireSignedIn(viewer);
  const { title, body, facts, attachments } = parseInput(draftSchema, input);
  const corrections: Corrections = {};
  const faults: ReportPreview["faults"] = {};
  for (const [name, typed] of Object.entries(facts)) {
    const { data, error } = correctionsSchema.safeParse({ [name]: typed });
    if (error) faults[name as FactName] = error.issues[0]?.message;
    else Object.assign(corrections, data);
  }

  const ids = attachments.map(({ id }) => id);
  const rows = ids.length > 0 ? await findAttachmentRows(viewer, Prisma.sql`a.id IN (${Prisma.join(ids)})`) : [];
  const files = rows.map((row) => ({
    ...row,
    private: row.private || attachments.some((file) => file.id === row.id && file.private),
  }));
  const analysis = analyzeReport(title.text, body.text);
  const combine = (attached: typeof files): CombinedFacts =>
    combineFacts(
      collectReadings({ authorId: viewer.id, report: { analysis, corrections }, comments: [], attachments: attached }),
      corrections,
    );
  const combined = combine(files);
  return {
    ...viewFacts(combined),
    // The title is public, so it takes nothing from a private file.
    suggestedTitle: suggestTitle(combine(files.filter((file) => !file.private)).facts),
    suggestions: await suggestForDraft(viewer, `${title.text}\n${body.text}`, combined),
    checklist: checklist(
      body.text,
      { ...analysis, ...combined.facts, ...combined.details },
      files.map(({ name }) => name),
    ),
    faults,
    masked: maskedIn(title, body),
    isPending: files.some(({ contents }) => contents === null),
  };
}
