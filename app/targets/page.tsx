import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { FamilySection } from "@/components/overview/family-section";
import { PageHeading } from "@/components/ui/page-parts";
import { listFamilies } from "@/lib/overview/get-targets";

export const metadata: Metadata = { title: "Targets" };

export default async function TargetsPage(): Promise<ReactNode> {
  const families = await loadPage(listFamilies);
  return (
    <>
      <PageHeading title="GPU targets">
        <p className="text-muted">By family, those with the most open bugs first</p>
      </PageHeading>
      {families.map((family) => (
        <FamilySection key={family.name} family={family} />
      ))}
    </>
  );
}
