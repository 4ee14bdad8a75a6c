import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { SignatureCard } from "@/components/duplicates/signature-card";
import { IssueList } from "@/components/list/issue-list";
import { getSignature } from "@/lib/duplicates/get-signature";
import { getIssueList } from "@/lib/issues/get-issue-list";
import { pack } from "@/lib/packed";
import { term } from "@/lib/search/edit-query";

export const metadata: Metadata = { title: "Signature" };

export default async function SignaturePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const signature = await loadPage((viewer) => getSignature(viewer, id));
  const query = term("signature", signature.id);
  return (
    <>
      <SignatureCard signature={signature} query={query} />
      <IssueList query={query} packed={pack(await loadPage((viewer) => getIssueList(viewer, query)))} />
    </>
  );
}
