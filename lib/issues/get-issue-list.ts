import type { Viewer } from "@/lib/accounts/actor";
import { withState } from "@/lib/search/edit-query";
import { type Excerpt, findExcerpts, type Highlighted, highlight, hitPattern } from "@/lib/search/excerpts";
import { countMatches, findMatches, type IssuePage, prepareSearch, type StateCounts } from "@/lib/search/search-issues";
import { type IssueSummary, SUMMARY_COLUMNS } from "./issue-columns";

const ROWS_PER_PAGE = 25;

export interface ListedIssue extends IssueSummary {
  /** Only in a search for words. */
  hits?: { title: Highlighted; excerpt: Excerpt | null };
}

export interface IssueList extends IssuePage<ListedIssue> {
  /** Of the query without its state, for the Open and Closed tabs. */
  counts: StateCounts;
}

async function withHits(issues: IssueSummary[], texts: string[]): Promise<ListedIssue[]> {
  const pattern = hitPattern(texts);
  if (pattern === null || issues.length === 0) return issues;
  const excerpts = await findExcerpts(
    issues.map(({ number }) => number),
    pattern,
  );
  return issues.map((issue) => ({
    ...issue,
    hits: { title: highlight(issue.title, pattern), excerpt: excerpts.get(issue.number) ?? null },
  }));
}

export async function getIssueList(viewer: Viewer, query: string, cursor?: string): Promise<IssueList> {
  // First the query as typed, so that a mistake's place is one in that text.
  const search = await prepareSearch(viewer, query);
  const inAnyState = withState(query, null);
  const [page, counts] = await Promise.all([
    findMatches<IssueSummary>(search, SUMMARY_COLUMNS, { cursor, limit: ROWS_PER_PAGE }).then(async (page) => ({
      ...page,
      items: await withHits(page.items, search.texts),
    })),
    inAnyState === query ? countMatches(search) : prepareSearch(viewer, inAnyState).then(countMatches),
  ]);
  return { ...page, counts };
}
