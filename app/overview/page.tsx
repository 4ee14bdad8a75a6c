import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { BarChart } from "@/components/overview/bar-chart";
import { HeatMap } from "@/components/overview/heat-map";
import { MonthChart } from "@/components/overview/month-chart";
import { PageHeading } from "@/components/ui/page-parts";
import { getOverview } from "@/lib/overview/get-overview";

export const metadata: Metadata = { title: "Overview" };

export default async function OverviewPage(): Promise<ReactNode> {
  const { targets, passes, signatures, months } = await loadPage(getOverview);
  return (
    <>
      <PageHeading title="Overview" />
      <div className="flex flex-col gap-6">
        <HeatMap targets={targets} />
        <div className="grid gap-6 lg:grid-cols-2">
          <BarChart
            title="Failing passes"
            empty="No open issue names a pass. It is read from the stack dump in a report."
            bars={passes}
          />
          <BarChart
            title="Most frequent signatures"
            empty="No open issue holds a crash. Each pasted crash gets a signature, which its repeats share."
            bars={signatures}
          />
        </div>
        <MonthChart months={months} />
      </div>
    </>
  );
}
