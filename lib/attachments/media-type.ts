import { fileTypeFromBuffer } from "file-type";
import { looksLikeText } from "@/lib/archives/text";

export const TEXT = "text/plain";
export const BINARY = "application/octet-stream";

/** Images that a browser only draws. SVG can run scripts, and counts as text. */
const IMAGES = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/avif"];

export async function mediaTypeOf(head: Buffer): Promise<string> {
  if (looksLikeText(head)) return TEXT;
  // The library throws when a format that it began to recognise ends early.
  const mime = await fileTypeFromBuffer(head.subarray(0, 4100)).then(
    (type) => type?.mime,
    () => undefined,
  );
  return mime && IMAGES.includes(mime) ? mime : BINARY;
}
