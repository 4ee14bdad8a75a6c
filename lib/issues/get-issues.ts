import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import type { Facts } from "@/lib/analysis/types";
import { db } from "@/lib/db/client";
import type { Page, PageRequest } from "@/lib/db/cursor";
import { Prisma } from "@/lib/db/generated/client";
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

type Row = IssueHead & FactColumns & { body: string; revision: number };

function recordColumns(viewer: Viewer): Prisma.Sql {
  return Prisma.sql`${headColumns(viewer)},
    i.symptom, i.kind, i.llvm_major AS "llvmMajor", i.tool, i.opt_level AS "optLevel",
    report.body, report.revision, report.message, report.function, report.top_frame AS "topFrame"`;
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

export async function findIssues(
  viewer: Viewer,
  query: string,
  request: PageRequest,
): Promise<Page<IssueRecord> & { total: number; isCapped: boolean }> {
  const search = await prepareSearch(viewer, query);
  const [{ items, next }, { open, closed, cap }] = await Promise.all([
    findMatches<Row>(search, recordColumns(viewer), request, WITH_REPORT),
    countMatches(search),
  ]);
  return { items: items.map(toRecord), next, total: open + closed, isCapped: open === cap || closed === cap };
}

export async function* eachIssuePage(viewer: Viewer, search: CompiledQuery): AsyncGenerator<IssueRecord[]> {
  let cursor: string | undefined;
  do {
    const { items, next } = await findMatches<Row>(
      search,
      recordColumns(viewer),
      { cursor, limit: LIMITS.pageSize },
      WITH_REPORT,
    );
    if (items.length > 0) yield items.map(toRecord);
    cursor = next ?? undefined;
  } while (cursor);
}
