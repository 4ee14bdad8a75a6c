import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { IssueList } from "@/components/list/issue-list";
import { BarChart } from "@/components/overview/bar-chart";
import { PageHeading } from "@/components/ui/page-parts";
import { getIssueList } from "@/lib/issues/get-issue-list";
import { getTarget } from "@/lib/overview/get-targets";
import { pack } from "@/lib/packed";
import { searchUrl, term } from "@/lib/search/edit-query";

interface Props {
  params: Promise<{ id: string }>;
}

const RELEASES_SHOWN = 10;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).id };
}

export default async function TargetPage({ params }: Props): Promise<ReactNode> {
  const typed = decodeURIComponent((await params).id);
  const { id, family, products, query, releases, passes } = await loadPage((viewer) => getTarget(viewer, typed));
  if (id !== typed) redirect(`/targets/${id}`);
  const list = await loadPage((viewer) => getIssueList(viewer, query));
  return (
    <>
      <PageHeading title={id}>
        <a href="/targets" className="text-accent leading-6 hover:underline">
          All targets
        </a>
      </PageHeading>
      <dl className="mb-5 flex gap-8">
        <div className="shrink-0">
          <dt className="text-muted text-xs">Family</dt>
          <dd className="mt-1">
            {family ? (
              <a href={searchUrl(`is:open ${term("family", family)}`)} className="text-accent hover:underline">
                {family}
              </a>
            ) : (
              "Not known"
            )}
          </dd>
        </div>
        <div>
          <dt className="text-muted text-xs">Products</dt>
          <dd className="mt-1">{products.join(", ") || "None known"}</dd>
        </div>
      </dl>
      {list.items.length > 0 && (
        <div className="mb-6 grid gap-6 lg:grid-cols-2">
          <BarChart
            title="Latest ROCm releases"
            empty="No open bug on this target names a ROCm version."
            bars={releases.slice(0, RELEASES_SHOWN).map((release) => ({ ...release, name: `ROCm ${release.name}` }))}
          />
          <BarChart title="Failing passes" empty="No open bug on this target names a pass." bars={passes} />
        </div>
      )}
      <IssueList query={query} packed={pack(list)} />
    </>
  );
}
