import { Refusal } from "@/lib/errors";
import { fetchWithin } from "./fetch-within";

const TIMEOUT_MS = 10 * 60_000;

const ADDRESS = /https?:\/\/[\w.:-]{1,260}\/[^\s"'`<>()[\]]{1,1000}/g;
const UPLOAD_PATH = /^\/(?:user-attachments|[\w.-]+\/[\w.-]+)\/(?:files\/\d+\/[^/]+|assets\/(?:\d+\/)?[\da-f-]{36})$/;
const IMAGE_HOST = /^https:\/\/(?:user-images|cloud)\.githubusercontent\.com$/;
const STORAGE_HOST =
  /^https:\/\/(?:[\w-]+\.githubusercontent\.com|github-production-(?:user-asset-6210df|repository-file-5c1aeb)\.s3\.amazonaws\.com)$/;

/** A word of every address that `findUploads` knows. */
export const UPLOAD_HINT = "/files/|/assets/|githubusercontent";

/** The addresses of the files that were uploaded to the GitHub at `origin`. */
export function findUploads(text: string, origin: string): string[] {
  const urls = (text.match(ADDRESS) ?? []).flatMap((address) => URL.parse(address.replace(/[.,;:!?]{1,9}$/, "")) ?? []);
  const uploads = urls.filter((url) =>
    url.origin === origin
      ? UPLOAD_PATH.test(url.pathname)
      : origin === "https://github.com" && IMAGE_HOST.test(url.origin),
  );
  return [...new Set(uploads.map((url) => url.origin + url.pathname))];
}

export function isUploadHost(url: URL, origin: string): boolean {
  if (url.origin === origin) return true;
  return origin === "https://github.com"
    ? STORAGE_HOST.test(url.origin)
    : url.origin === origin.replace("//", "//media.");
}

/** Sends no token: that is for the API alone. */
export async function downloadUpload(address: string, origin: string): Promise<Response> {
  const response = await fetchWithin(address, (url) => isUploadHost(url, origin), {
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const wantsSignIn = /^\/(?:login|session|enterprises\/[^/]+\/sso)\b/.test(new URL(response.url).pathname);
  if (response.status === 200 && !wantsSignIn) return response;
  await response.body?.cancel();
  throw new Refusal(
    "not-found",
    wantsSignIn ? "GitHub gives it only to a browser that is signed in." : `GitHub answered ${response.status}.`,
  );
}
