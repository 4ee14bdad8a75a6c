import { Readable } from "node:stream";
import contentDisposition from "content-disposition";
import { endpoint } from "@/app/_server/endpoint";
import { downloadAttachment } from "@/lib/attachments/download-attachment";
import { LENGTH_HEADER } from "@/lib/server/keep-length";

export const GET = endpoint(async ({ viewer, id }) => {
  const { attachment, bytes } = await downloadAttachment(viewer, id("id"));
  const isImage = attachment.mediaType.startsWith("image/");
  return new Response(Readable.toWeb(Readable.from(bytes, { objectMode: false })) as ReadableStream, {
    headers: {
      "content-type": attachment.mediaType,
      [LENGTH_HEADER]: String(attachment.size),
      "content-disposition": contentDisposition(attachment.name, {
        type: isImage ? "inline" : "attachment",
        // The library would leave Latin-1 letters bare, and they do not arrive whole.
        fallback: attachment.name.replace(/[^ -~]/gu, "_"),
      }),
      // Nothing uploaded may run as a page of the tracker.
      "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
      "x-content-type-options": "nosniff",
      "cache-control": "private, no-store, no-transform",
    },
  });
});
