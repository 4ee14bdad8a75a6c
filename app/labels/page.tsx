import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { currentViewer } from "@/app/_server/viewer";
import { LabelList } from "@/components/labels/label-list";
import { isMaintainer } from "@/lib/accounts/actor";
import { listLabels } from "@/lib/labels/labels";
import { followedLabelIds } from "@/lib/notifications/following";

export const metadata: Metadata = { title: "Labels" };

export default async function LabelsPage(): Promise<ReactNode> {
  const [labels, followed] = await loadPage((viewer) => Promise.all([listLabels(viewer), followedLabelIds(viewer)]));
  return <LabelList labels={labels} followed={followed} canManage={isMaintainer(await currentViewer())} />;
}
