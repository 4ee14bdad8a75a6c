import type { Viewer } from "@/lib/accounts/actor";
import { countMatches, type StateCounts } from "@/lib/search/count-matches";
import { withState } from "@/lib/search/edit-query";
import { type Excerpt, findExcerpts, type Highlighted, highlight, hitPattern } from "@/lib/search/excerpts";
import { findMatches, type IssuePage, prepareSearch } from "@/lib/search/search-issues";
import { type IssueSummary, SUMMARY_COLUMNS } from "./issue-columns";

const ROWS_PER_PAGE = 25;

export interface ListedIssue extends Omit<IssueSummary, "createdAt"> {
  createdAt: string;
  /** Only in a search for words. */
  hits?: { title: Highlighted; excerpt: Excerpt | null };
}

export interface IssueList extends IssuePage<ListedIssue> {
  /**
   * Of the query without its state, for the Open and Closed tabs. Null for a list of several pages,
   * whose count can take far longer than its rows: the page fetches it once they are shown.
   */
  counts: StateCounts | null;
}

async function withHits(issues: ListedIssue[], texts: string[]): Promise<ListedIssue[]> {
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
  const search = await prepareSearch(viewer, query);
  const page = await findMatches<IssueSummary>(search, SUMMARY_COLUMNS, { cursor, limit: ROWS_PER_PAGE });
  const inAnyState = withState(query, null);
  const inState = (state: string): number => page.items.filter((issue) => issue.state === state).length;
  const count = async (): Promise<StateCounts> =>
    inAnyState === query
      ? { open: inState("open"), closed: inState("closed"), cap: null }
      : countMatches(await prepareSearch(viewer, inAnyState));
  const [items, counts] = await Promise.all([
    withHits(
      page.items.map((issue) => ({ ...issue, createdAt: issue.createdAt.toISOString() })),
      search.texts,
    ),
    page.next || page.previous ? null : count(),
  ]);
  return { ...page, items, counts };
}
