import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import type { Facts } from "@/lib/analysis/types";
import { db } from "@/lib/db/client";
import type { Page, PageRequest } from "@/lib/db/cursor";
import { Prisma } from "@/lib/db/generated/client";
import { pageOfTexts, type SelectText, type SizedText, wholeText } from "@/lib/db/page-of-texts";
import { PREPARED } from "@/lib/db/prepared";
import { type FactColumns, factsFromColumns } from "@/lib/facts/fact-rows";
import { LIMITS } from "@/lib/limits";
import type { CompiledQuery } from "@/lib/search/compile-query";
import { countMatches } from "@/lib/search/count-matches";
import { findMatches, prepareSearch } from "@/lib/search/search-issues";
import { settings } from "@/lib/settings";
import { headColumns, type IssueHead, WITH_REPORT } from "./issue-columns";
import { noSuchIssue, visibleIssues } from "./visibility";

/** An issue as scripts get it. Its facts are those that everyone who sees it may know. */
export interface IssueRecord extends Omit<IssueHead, "labels" | "authorId" | keyof Facts> {
  url: string;
  body: string;
  revision: number;
  labels: string[];
  facts: Facts;
}

type Row = IssueHead & FactColumns & SizedText & { revision: number };

function recordColumns(viewer: Viewer, selectText: SelectText = wholeText): Prisma.Sql {
  return Prisma.sql`${headColumns(viewer)},
    i.symptom, i.kind, i.llvm_major AS "llvmMajor", i.tool, i.opt_level AS "optLevel",
    ${selectText(Prisma.raw("report.body"))}, report.revision, report.message, report.function, report.top_frame AS "topFrame"`;
}

function toRecord(row: Row): IssueRecord {
  return {
    number: row.number,
    url: `${settings().url}/issues/${row.number}`,
    title: row.title,
    body: row.body,
    revision: row.revision,
    state: row.state,
    stateReason: row.stateReason,
    fixedIn: row.fixedIn,
    duplicateOf: row.duplicateOf,
    regressionOf: row.regressionOf,
    labels: row.labels.map(({ name }) => name),
    confidential: row.confidential,
    locked: row.locked,
    links: row.links,
    facts: factsFromColumns(row),
    author: row.author,
    assignees: row.assignees,
    milestone: row.milestone,
    commentCount: row.commentCount,
    createdAt: row.createdAt,
    updatedAt: row.updatedAt,
    closedAt: row.closedAt,
  };
}

export async function getIssue(viewer: Viewer, number: number): Promise<IssueRecord> {
  await requireReader(viewer);
  const [row] = await db().$queryRaw<Row[]>`${PREPARED}
    SELECT ${recordColumns(viewer)} FROM issues i ${WITH_REPORT} WHERE i.number = ${number} AND ${visibleIssues(viewer)}`;
  if (!row) throw noSuchIssue(number);
  return toRecord(row);
}

async function findRecords(viewer: Viewer, search: CompiledQuery, request: PageRequest): Promise<Page<IssueRecord>> {
  const { items, next } = await pageOfTexts(request, (fitting, selectText) =>
    findMatches<Row>(search, recordColumns(viewer, selectText), fitting, WITH_REPORT),
  );
  return { items: items.map(toRecord), next };
}

export async function findIssues(
  viewer: Viewer,
  query: string,
  request: PageRequest,
): Promise<Page<IssueRecord> & { total: number; isCapped: boolean }> {
  const search = await prepareSearch(viewer, query);
  const [page, { open, closed, cap }] = await Promise.all([findRecords(viewer, search, request), countMatches(search)]);
  return { ...page, total: open + closed, isCapped: open === cap || closed === cap };
}

export async function* eachIssuePage(viewer: Viewer, search: CompiledQuery): AsyncGenerator<IssueRecord[]> {
  let cursor: string | undefined;
  do {
    const { items, next } = await findRecords(viewer, search, { cursor, limit: LIMITS.pageSize });
    if (items.length > 0) yield items;
    cursor = next ?? undefined;
  } while (cursor);
}
