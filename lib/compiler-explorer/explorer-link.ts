import { buffer } from "node:stream/consumers";
import { deflateSync } from "node:zlib";
import type { Viewer } from "@/lib/accounts/actor";
import { getTrackerState } from "@/lib/accounts/tracker";
import type { Analysis, OptLevel } from "@/lib/analysis/types";
import { decodeText } from "@/lib/archives/text";
import { loadChunks } from "@/lib/attachments/chunks";
import { getAttachmentRow } from "@/lib/attachments/get-attachments";
import { db } from "@/lib/db/client";
import { escapeUnits } from "@/lib/text/escape-units";
import { chooseCompiler, type ExplorerCompiler } from "./choose-compiler";

export interface ExplorerLink {
  url: string;
  /** To be shown before the link is followed. */
  warning: string | null;
}

const MAX_SOURCE_BYTES = 64 * 1024;
/** Proxies commonly refuse an address over 8 KB. */
const MAX_URL_LENGTH = 8000;
const PRIVATE_TRACKER = "This tracker is private. The link sends the file and its flags to godbolt.org, a public site.";

/** The link holds the whole state, so nothing is sent anywhere until someone follows it. */
function explorerUrl(source: string, { language, id, options }: ExplorerCompiler): string {
  const state = JSON.stringify({ sessions: [{ id: 1, language, source, compilers: [{ id, options }] }] });
  // Compiler Explorer's API asks for this.
  const ascii = escapeUnits(state, /[\u007f-\uffff]/g);
  return `https://godbolt.org/clientstate/${deflateSync(ascii).toString("base64url")}`;
}

/** Null unless the file is a small reproducer that every reader of the tracker may see. */
export async function findExplorerLink(viewer: Viewer, id: number): Promise<ExplorerLink | null> {
  const file = await getAttachmentRow(viewer, id);
  // Until it has been read, it may hold a secret.
  const isShareable = !file.private && file.contents?.secrets.length === 0;
  if (!isShareable || file.issueNumber === null || file.mediaType !== "text/plain" || file.size > MAX_SOURCE_BYTES)
    return null;
  const issue = await db().issue.findUnique({
    where: { number: file.issueNumber, confidential: false },
    include: { report: { select: { analysis: true } } },
  });
  if (!issue) return null;
  const command = (issue.report?.analysis as Analysis | null)?.command ?? null;
  const compiler = chooseCompiler(file.name, { ...issue, optLevel: issue.optLevel as OptLevel | null, command });
  if (!compiler) return null;
  const url = explorerUrl(decodeText(await buffer(loadChunks(id, file.size))), compiler);
  if (url.length > MAX_URL_LENGTH) return null;
  return { url, warning: (await getTrackerState()).isPublic ? null : PRIVATE_TRACKER };
}
