import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { RuleList } from "@/components/routing/rule-list";
import { listAssignableLogins } from "@/lib/accounts/people";
import { listLabels } from "@/lib/labels/labels";
import { listRules } from "@/lib/routing/rules";

export const metadata: Metadata = { title: "Routing rules" };

export default async function RulesPage(): Promise<ReactNode> {
  const [rules, labels, logins] = await loadPage((viewer) =>
    Promise.all([listRules(viewer), listLabels(viewer), listAssignableLogins(viewer)]),
  );
  return <RuleList rules={rules} suggestions={{ labels: labels.map(({ name }) => name), logins }} />;
}
