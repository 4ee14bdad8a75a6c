import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { WorkerCard } from "@/components/runs/worker-card";
import { Notice } from "@/components/ui/notice";
import { PageHeading, Section } from "@/components/ui/page-parts";
import { HOW_TO_ADD_COMPILERS, NO_WORKER, WORKS_NOW_QUERY } from "@/lib/runs/advice";
import { listWorkers } from "@/lib/runs/workers";
import { searchUrl } from "@/lib/search/edit-query";

export const metadata: Metadata = { title: "Compilers" };

export default async function CompilersPage(): Promise<ReactNode> {
  const workers = await loadPage(listWorkers);
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeading title="Compilers">
        <a href={searchUrl(WORKS_NOW_QUERY)} className="button">
          Open issues that work now
        </a>
      </PageHeading>
      <Section title="Workers" about="A reproducer runs on every toolchain here, inside a sandbox.">
        {workers.length === 0 && <Notice tone="warning">{NO_WORKER}</Notice>}
        {workers.map((worker) => (
          <WorkerCard key={worker.id} worker={worker} />
        ))}
      </Section>
      <Section title="Adding more" about="Open issues that have been run are then run on the new toolchain.">
        <p>{HOW_TO_ADD_COMPILERS} A worker finds them within a minute; a changed setting needs a restart.</p>
        <p>
          To use another machine’s compilers, start <code className="font-mono text-xs">icebox worker</code> there with
          this tracker’s DATABASE_URL. <code className="font-mono text-xs">icebox doctor</code> shows what it would
          find.
        </p>
      </Section>
    </div>
  );
}
