import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { releaseNote } from "@/components/releases/release-note";
import { EmptyState, PageHeading } from "@/components/ui/page-parts";
import { listReleases } from "@/lib/releases/get-release";

export const metadata: Metadata = { title: "Releases" };

export default async function ReleasesPage(): Promise<ReactNode> {
  const releases = await loadPage(listReleases);
  return (
    <>
      <PageHeading title="ROCm releases" />
      {releases.length === 0 ? (
        <EmptyState icon={<i className="icon lucide--package" />} title="No release yet">
          A release shows here once an issue fails on it or is fixed in it.
        </EmptyState>
      ) : (
        <div className="card overflow-hidden">
          <table className="data-table">
            <thead>
              <tr>
                <th scope="col">Release</th>
                <th scope="col">Known bugs</th>
                <th scope="col">Still open</th>
                <th scope="col">Fixes</th>
              </tr>
            </thead>
            <tbody>
              {releases.map(({ version, release, broken, open, fixed }) => (
                <tr key={version}>
                  <th scope="row">
                    <a href={`/releases/${version}`} className="link mr-3 whitespace-nowrap">
                      ROCm {version}
                    </a>
                    <span className="font-normal text-muted text-xs max-sm:hidden">{releaseNote(release)}</span>
                  </th>
                  <td>{broken.toLocaleString("en")}</td>
                  <td>{open.toLocaleString("en")}</td>
                  <td>{fixed.toLocaleString("en")}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
