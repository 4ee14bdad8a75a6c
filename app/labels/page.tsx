import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { currentViewer } from "@/app/_server/viewer";
import { LabelList } from "@/components/labels/label-list";
import { isMaintainer } from "@/lib/accounts/actor";
import { listLabels } from "@/lib/labels/labels";

export const metadata: Metadata = { title: "Labels" };

export default async function LabelsPage(): Promise<ReactNode> {
  return <LabelList labels={await loadPage(listLabels)} canManage={isMaintainer(await currentViewer())} />;
}
