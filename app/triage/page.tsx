import type { Metadata } from "next";
import type { ReactNode } from "react";
import { firstParam, loadPage, type SearchParams } from "@/app/_server/load-page";
import { MistakeNotice } from "@/components/list/mistake-notice";
import { SearchBox } from "@/components/list/search-box";
import { WorkingNow } from "@/components/runs/working-now";
import { TriageView } from "@/components/triage/triage-view";
import { idSchema } from "@/lib/parse-input";
import { QueryMistake } from "@/lib/search/query-mistake";
import { getTriageInbox } from "@/lib/triage/triage-inbox";

export const metadata: Metadata = { title: "Triage" };

async function view(query: string, from: number): Promise<ReactNode> {
  try {
    const inbox = await loadPage((viewer) => getTriageInbox(viewer, query, from));
    return (
      <>
        <WorkingNow count={inbox.workingNow} />
        <TriageView query={query} inbox={inbox} />
      </>
    );
  } catch (error) {
    if (error instanceof QueryMistake) return <MistakeNotice query={query} mistake={error} page="/triage" />;
    throw error;
  }
}

export default async function TriagePage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const params = await searchParams;
  const query = firstParam(params.q)?.trim() ?? "";
  return (
    <>
      <h1 className="sr-only">Triage</h1>
      <SearchBox query={query} page="/triage" />
      {await view(query, idSchema.catch(0).parse(Number(firstParam(params.from))))}
    </>
  );
}
