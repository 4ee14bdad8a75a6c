import type { Viewer } from "@/lib/accounts/actor";
import { withState } from "@/lib/search/edit-query";
import { countMatches, findMatches, type IssuePage, prepareSearch, type StateCounts } from "@/lib/search/search-issues";
import { type IssueSummary, SUMMARY_COLUMNS } from "./issue-columns";

const ROWS_PER_PAGE = 25;

export interface IssueList extends IssuePage<IssueSummary> {
  /** Of the query without its state, for the Open and Closed tabs. */
  counts: StateCounts;
}

export async function getIssueList(viewer: Viewer, query: string, cursor?: string): Promise<IssueList> {
  // First the query as typed, so that a mistake's place is one in that text.
  const search = await prepareSearch(viewer, query);
  const inAnyState = withState(query, null);
  const [page, counts] = await Promise.all([
    findMatches<IssueSummary>(search, SUMMARY_COLUMNS, { cursor, limit: ROWS_PER_PAGE }),
    inAnyState === query ? countMatches(search) : prepareSearch(viewer, inAnyState).then(countMatches),
  ]);
  return { ...page, counts };
}
