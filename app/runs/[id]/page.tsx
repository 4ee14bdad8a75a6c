import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { firstParam, loadPage, type SearchParams } from "@/app/_server/load-page";
import { currentViewer } from "@/app/_server/viewer";
import { RunView } from "@/components/runs/run-view";
import { isMaintainer } from "@/lib/accounts/actor";
import { parseId } from "@/lib/parse-input";
import { getRun, getRunOutput } from "@/lib/runs/get-runs";
import { summariseRun } from "@/lib/runs/summarise-run";

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

const load = cache((id: string) => loadPage(async (viewer) => getRun(viewer, parseId(id))));

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `Run of ${(await load((await params).id)).path}` };
}

export default async function RunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const run = await load((await params).id);
  const wanted = Number(firstParam((await searchParams).result));
  const shown = run.results.find(({ id }) => id === wanted) ?? run.results.find(({ outcome }) => outcome === "fails");
  const output = shown ? await loadPage((viewer) => getRunOutput(viewer, run.id, shown.id)) : null;
  return <RunView run={run} summary={summariseRun(run)} output={output} canAct={isMaintainer(await currentViewer())} />;
}
