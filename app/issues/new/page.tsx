import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { NewIssueForm } from "@/components/filing/new-issue-form";
import { PageHeading } from "@/components/ui/page-parts";
import { requireSignedIn } from "@/lib/accounts/actor";
import { settings } from "@/lib/settings";

export const metadata: Metadata = { title: "New issue" };

export default async function NewIssuePage(): Promise<ReactNode> {
  const userId = await loadPage(async (viewer) => {
    requireSignedIn(viewer);
    return viewer.id;
  });
  return (
    <>
      <PageHeading title="New issue" />
      <NewIssueForm userId={userId} maxUploadBytes={settings().maxUploadBytes} />
    </>
  );
}
