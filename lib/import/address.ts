export interface Address {
  /** An issue's identity: the same for every spelling of its web address. */
  key: string;
  url: string;
  host: string;
  /** In lower case. Null for an issue that was filed in another Icebox. */
  repo: string | null;
  number: number;
  isPullRequest: boolean;
}

export const REPOSITORY = /^\w[\w.-]{0,99}\/(?!\.\.?$)[\w.-]{1,100}$/;

const PATH =
  /^(?:\/api\/v3)?(?:\/repos(?=(?:\/[^/]+){4}))?(?:\/([\w.-]{1,100}\/[\w.-]{1,100}))?\/(issues|pulls?)\/([1-9]\d{0,8})\/?$/i;

/** Reads the address of an issue, on the web or in the API. */
export function parseAddress(text: string): Address | null {
  const url = URL.parse(text.trim());
  const [, repo, kind, number] = PATH.exec(url?.pathname ?? "") ?? [];
  if (!url || !number || !/^https?:$/.test(url.protocol) || url.host.length > 260) return null;
  const host = url.host.replace(/^(?:api|www)\.(?=github\.com$)/, "");
  const place = `${host}${repo ? `/${repo}` : ""}/issues/${number}`;
  return {
    key: place.toLowerCase(),
    url: `${url.protocol}//${place}`,
    host,
    repo: repo?.toLowerCase() ?? null,
    number: Number(number),
    isPullRequest: kind?.toLowerCase() !== "issues",
  };
}
