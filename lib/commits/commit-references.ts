import { issueNumberAt } from "@/lib/markdown/references";

export interface CommitReference {
  /** A repository as "owner/name" in lower case, this tracker, or for a bare "#12" neither. */
  place: { repo: string } | "tracker" | "bare";
  number: number;
  closes: boolean;
}

const MAX_REFERENCES = 50;
const REFERENCE =
  /(?<![\w/.-])(?:(?<origin>https?:\/\/[^\s/]{1,100})\/(?:(?<linkedRepo>[\w.-]{1,100}\/[\w.-]{1,100})\/)?issues\/|(?<name>[\w.-]{1,100}\/[\w.-]{1,100}|icebox)?#)(?<number>[1-9]\d{0,8})(?!\w|\.\d)/gi;
const CLOSING_WORD = /(?<![\w-])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+$/i;

export interface Origins {
  tracker: string;
  github: string;
}

function placeOf(match: RegExpExecArray, origins: Origins): CommitReference["place"] | null {
  const { origin, linkedRepo, name } = match.groups ?? {};
  if (origin && linkedRepo) return origin.toLowerCase() === origins.github ? { repo: linkedRepo.toLowerCase() } : null;
  if (origin) return origin.toLowerCase() === origins.tracker ? "tracker" : null;
  if (name) return name.includes("/") ? { repo: name.toLowerCase() } : "tracker";
  // Messages quote stack traces and IR, which number their frames and attributes alike.
  return issueNumberAt(match.input, match.index) ? "bare" : null;
}

/** As on GitHub, each issue needs its own closing word. */
export function commitReferences(message: string, origins: Origins): CommitReference[] {
  // A revert quotes the subject that it undoes, closing word and all.
  const quoteEnd = /^Revert ".*/.exec(message)?.[0].length ?? 0;
  return [...message.matchAll(REFERENCE)].slice(0, MAX_REFERENCES).flatMap((match) => {
    const place = placeOf(match, origins);
    const closes =
      match.index >= quoteEnd && CLOSING_WORD.test(message.slice(Math.max(0, match.index - 30), match.index));
    return place ? { place, number: Number(match.groups?.number), closes } : [];
  });
}
