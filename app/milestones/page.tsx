import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { currentViewer } from "@/app/_server/viewer";
import { MilestoneList } from "@/components/milestones/milestone-list";
import { isMaintainer } from "@/lib/accounts/actor";
import { listMilestones } from "@/lib/milestones/milestones";

export const metadata: Metadata = { title: "Milestones" };

export default async function MilestonesPage(): Promise<ReactNode> {
  return <MilestoneList milestones={await loadPage(listMilestones)} canManage={isMaintainer(await currentViewer())} />;
}
