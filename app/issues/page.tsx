import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { firstParam, loadPage, type SearchParams } from "@/app/_server/load-page";
import { currentViewer } from "@/app/_server/viewer";
import { EmptyTracker } from "@/components/list/empty-tracker";
import { IssueList } from "@/components/list/issue-list";
import { MistakeNotice } from "@/components/list/mistake-notice";
import { SearchBox } from "@/components/list/search-box";
import { SavedSearchMenu } from "@/components/saved-searches/saved-search-menu";
import { isMaintainer } from "@/lib/accounts/actor";
import { Refusal } from "@/lib/errors";
import { getIssueList } from "@/lib/issues/get-issue-list";
import { pack } from "@/lib/packed";
import { searchUrl, withState } from "@/lib/search/edit-query";
import { explainNoMatch } from "@/lib/search/known-values";
import { queryOfDump } from "@/lib/search/pasted-dump";
import { QueryMistake } from "@/lib/search/query-mistake";

export const metadata: Metadata = { title: "Issues" };

async function results(query: string, cursor: string | undefined): Promise<ReactNode> {
  try {
    const list = await loadPage((viewer) => getIssueList(viewer, query, cursor));
    const canTriage = isMaintainer(await currentViewer());
    if (list.counts?.open === 0 && list.counts.closed === 0) {
      if (withState(query, null) === "") return <EmptyTracker canLoadDemo={canTriage} />;
      const mistake = await loadPage((viewer) => explainNoMatch(viewer, query));
      if (mistake) throw mistake;
    }
    return <IssueList query={query} packed={pack(list)} canSelect={canTriage} />;
  } catch (error) {
    if (error instanceof QueryMistake) return <MistakeNotice query={query} mistake={error} />;
    // What is left to be wrong is the cursor.
    if (error instanceof Refusal && cursor) redirect(searchUrl(query));
    throw error;
  }
}

export default async function IssuesPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const params = await searchParams;
  const query = firstParam(params.q)?.trim() ?? "is:open";
  const number = /^(?:is:\w+ )?#(\d+)$/.exec(query)?.[1];
  if (number) redirect(`/issues/${number}`);
  const ofDump = queryOfDump(query);
  if (ofDump) redirect(searchUrl(ofDump));
  return (
    <>
      <h1 className="sr-only">Issues</h1>
      <div className="flex gap-2 *:first:min-w-0 *:first:flex-1">
        <SearchBox query={query} />
        {(await currentViewer()) && <SavedSearchMenu query={query} />}
      </div>
      {await results(query, firstParam(params.cursor))}
    </>
  );
}
