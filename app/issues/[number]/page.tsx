import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { loadPage, type SearchParams } from "@/app/_server/load-page";
import { currentViewer } from "@/app/_server/viewer";
import { IssueView } from "@/components/issue/issue-view";
import { getIssuePage } from "@/lib/issues/get-issue-page";
import { getFollowing } from "@/lib/notifications/following";
import { pack } from "@/lib/packed";
import { parseId } from "@/lib/parse-input";
import { settings } from "@/lib/settings";

interface Props {
  params: Promise<{ number: string }>;
  searchParams: SearchParams;
}

const load = cache((number: string) =>
  loadPage(async (viewer) => {
    const id = parseId(number);
    const [page, following] = await Promise.all([getIssuePage(viewer, id), getFollowing(viewer, id)]);
    return { ...page, following };
  }),
);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { issue } = await load((await params).number);
  return { title: `${issue.title} #${issue.number}` };
}

export default async function IssuePage({ params, searchParams }: Props): Promise<ReactNode> {
  const { issue, ...rest } = await load((await params).number);
  const viewer = await currentViewer();
  const wasMasked = "masked" in (await searchParams) && viewer !== null;
  return (
    <IssueView
      issue={issue}
      packed={pack(rest)}
      viewer={viewer}
      maxUploadBytes={settings().maxUploadBytes}
      wasMasked={wasMasked}
    />
  );
}
