import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { SavedSearchList } from "@/components/saved-searches/saved-search-list";
import { listSavedSearches } from "@/lib/saved-searches/saved-searches";

export const metadata: Metadata = { title: "Saved searches" };

export default async function SearchesPage(): Promise<ReactNode> {
  return <SavedSearchList searches={await loadPage(listSavedSearches)} />;
}
