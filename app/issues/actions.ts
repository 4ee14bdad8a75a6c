"use server";

import { z } from "zod";
import { attempt, change, examine, withoutLimit } from "@/app/_server/attempt";
import type { Option } from "@/components/ui/option-list";
import { listAssignableLogins } from "@/lib/accounts/people";
import { requireReader } from "@/lib/accounts/tracker";
import { addComment } from "@/lib/comments/add-comment";
import { deleteComment, editComment } from "@/lib/comments/change-comment";
import { loadDemo } from "@/lib/demo/load-demo";
import { type Draft, previewReport, type ReportPreview } from "@/lib/facts/preview-report";
import { createIssue } from "@/lib/issues/create-issue";
import { compareWithCurrent, getPostSource, listEdits, type PastEdit, type PostSource } from "@/lib/issues/history";
import type { Masked } from "@/lib/issues/post-fields";
import { previewMarkdown } from "@/lib/issues/render-posts";
import { updateIssue } from "@/lib/issues/update-issue";
import { listLabels } from "@/lib/labels/labels";
import { listMilestones } from "@/lib/milestones/milestones";
import { parseInput } from "@/lib/parse-input";
import type { Result } from "@/lib/result";
import { FACET_NAMES, type FacetName } from "@/lib/search/facet-names";
import { findFacets } from "@/lib/search/facets";
import { queryOfDump } from "@/lib/search/pasted-dump";
import { formatCount } from "@/lib/text/format-count";

export async function previewReportAction(draft: Draft): Promise<Result<ReportPreview>> {
  return examine(draft, (viewer) => previewReport(viewer, draft));
}

export async function previewMarkdownAction(text: string): Promise<Result<string>> {
  return examine(text, (viewer) => previewMarkdown(viewer, text));
}

export async function createIssueAction(input: object): Promise<Result<{ number: number } & Masked>> {
  return attempt((viewer) => createIssue(viewer, input));
}

export async function updateIssueAction(number: number, patch: object): Promise<Result<Masked>> {
  return change((viewer) => updateIssue(viewer, number, patch));
}

export async function addCommentAction(number: number, input: object): Promise<Result<Masked>> {
  return change(async (viewer) => ({ masked: (await addComment(viewer, number, input)).masked }));
}

/** Answers with the new comment, since the reporter goes on to it. */
export async function addReportAction(number: number, input: object): Promise<Result<{ id: number } & Masked>> {
  return attempt(async (viewer) => {
    const { id, masked } = await addComment(viewer, number, input);
    return { id, masked };
  });
}

export async function editCommentAction(number: number, id: number, input: object): Promise<Result<Masked>> {
  return change(async (viewer) => ({ masked: (await editComment(viewer, number, id, input)).masked }));
}

export async function deleteCommentAction(number: number, id: number): Promise<Result> {
  return change((viewer) => deleteComment(viewer, number, id));
}

export async function getPostSourceAction(number: number, commentId: number | null): Promise<Result<PostSource>> {
  return withoutLimit((viewer) => getPostSource(viewer, number, commentId));
}

export async function compareWithCurrentAction(
  number: number,
  commentId: number | null,
  base: string,
): Promise<Result<{ source: PostSource; hunks: string[][] }>> {
  return examine(base, (viewer) => compareWithCurrent(viewer, number, commentId, base));
}

export async function listEditsAction(number: number, commentId: number | null): Promise<Result<PastEdit[]>> {
  return withoutLimit((viewer) => listEdits(viewer, number, commentId));
}

export async function labelOptionsAction(): Promise<Result<Option[]>> {
  return withoutLimit(async (viewer) =>
    (await listLabels(viewer)).map(({ name, color, description }) => ({ value: name, color, description })),
  );
}

export async function assigneeOptionsAction(): Promise<Result<Option[]>> {
  return withoutLimit(async (viewer) => (await listAssignableLogins(viewer)).map((value) => ({ value })));
}

export async function milestoneOptionsAction(): Promise<Result<Option[]>> {
  return withoutLimit(async (viewer) =>
    (await listMilestones(viewer)).map(({ name, description }) => ({ value: name, description })),
  );
}

export async function facetOptionsAction(query: string, facet: FacetName): Promise<Result<Option[]>> {
  return withoutLimit(async (viewer) => {
    const { values, isCapped } = await findFacets(viewer, query, [parseInput(z.enum(FACET_NAMES), facet)]);
    return (values[facet] ?? []).map(({ value, count }) => ({ value, count: formatCount(count, isCapped) }));
  });
}

export async function queryOfDumpAction(text: string): Promise<Result<string | null>> {
  return examine(text, async (viewer) => {
    await requireReader(viewer);
    return queryOfDump(text);
  });
}

export async function loadDemoAction(): Promise<Result<number>> {
  return change(loadDemo);
}
