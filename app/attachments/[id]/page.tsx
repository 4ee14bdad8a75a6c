import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { AttachmentView } from "@/components/attachments/attachment-view";
import { getAttachment } from "@/lib/attachments/get-attachments";
import { findExplorerLink } from "@/lib/compiler-explorer/explorer-link";
import { parseId } from "@/lib/parse-input";

interface Props {
  params: Promise<{ id: string }>;
}

const load = cache((id: string) => loadPage(async (viewer) => getAttachment(viewer, parseId(id))));

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await load((await params).id)).name };
}

export default async function AttachmentPage({ params }: Props): Promise<ReactNode> {
  const file = await load((await params).id);
  return <AttachmentView file={file} explorer={await loadPage((viewer) => findExplorerLink(viewer, file.id))} />;
}
