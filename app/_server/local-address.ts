const BASE = "http://tracker.invalid";

/** Where to go after signing in. Anything that would leave this tracker becomes the list. */
export function localAddress(next: string | undefined): string {
  const url = next && URL.canParse(next, BASE) ? new URL(next, BASE) : null;
  // "/.//host" parses as a path here, and as another site once the browser reads that path.
  return url?.origin === BASE && !url.pathname.startsWith("//") ? url.pathname + url.search + url.hash : "/issues";
}
