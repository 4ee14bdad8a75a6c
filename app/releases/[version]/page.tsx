import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { releaseNote } from "@/components/releases/release-note";
import { TargetGroups } from "@/components/releases/target-groups";
import { PageHeading } from "@/components/ui/page-parts";
import { getRelease } from "@/lib/releases/get-release";
import { term } from "@/lib/search/edit-query";

export const metadata: Metadata = { title: "ROCm release" };

export default async function ReleasePage({ params }: { params: Promise<{ version: string }> }): Promise<ReactNode> {
  const typed = (await params).version.replaceAll("%2B", "+");
  const { version, release, broken, fixed } = await loadPage((viewer) => getRelease(viewer, typed));
  return (
    <>
      <PageHeading title={`ROCm ${version}`}>
        <p className="text-muted">{releaseNote(release)}</p>
      </PageHeading>
      <div className="grid items-start gap-6 lg:grid-cols-2">
        <TargetGroups
          title="Known to be broken"
          empty="Nobody has seen a bug on this release."
          groups={broken}
          query={term("rocm", version)}
          showsFix
        />
        <TargetGroups
          title="Fixed in this release"
          empty="No issue names this release as its fix."
          groups={fixed}
          query={term("fixed-in", version)}
        />
      </div>
    </>
  );
}
