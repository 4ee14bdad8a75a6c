import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { firstParam, loadPage, type SearchParams } from "@/app/_server/load-page";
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

const loadOnce = cache((number: string, whole: string | undefined) =>
  loadPage(async (viewer) => {
    const id = parseId(number);
    const [page, following] = await Promise.all([
      getIssuePage(viewer, id, whole ? parseId(whole) : undefined),
      getFollowing(viewer, id),
    ]);
    return { ...page, following };
  }),
);

async function load({ params, searchParams }: Props): ReturnType<typeof loadOnce> {
  return loadOnce((await params).number, firstParam((await searchParams).whole));
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { issue } = await load(props);
  return { title: `${issue.title} #${issue.number}` };
}

export default async function IssuePage(props: Props): Promise<ReactNode> {
  const { issue, ...rest } = await load(props);
  const viewer = await currentViewer();
  const wasMasked = "masked" in (await props.searchParams) && viewer !== null;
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
