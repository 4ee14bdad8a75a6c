import type { IssueRecord } from "@/lib/issues/get-issues";
import type { Gitea } from "../gitea";
import type { Random } from "../random";
import type { SourceIssue, Word } from "../sample";
import type { Stage } from "../stage";
import type { User } from "../user";

export interface Query {
  text: string;
  /** An issue that must be found, going by the file. */
  match: SourceIssue;
  /** What must be true of each result, given the one before it. */
  fits?(issue: IssueRecord, previous: IssueRecord): boolean;
  /** The parameters of the same list in Gitea. */
  inGitea?(gitea: Gitea): string;
}

export type DrawQuery = (stage: Stage, user: User) => Query | Promise<Query>;

const isOpen = ({ state }: SourceIssue): boolean => state === "OPEN";
const giteaSearch = (word: string) => (): string => `state=all&q=${word}`;

function byWord(random: Random, { word, holders }: Word): Query {
  return { text: word, match: random.pick(holders) };
}

function byLabel(random: Random, issues: SourceIssue[]): { match: SourceIssue; label: string } {
  const match = random.pick(issues.filter(({ labels }) => labels.length > 0));
  return { match, label: random.pick(match.labels).name };
}

function sorted(sort: string, fits?: Query["fits"]): DrawQuery {
  return ({ random, sample }) => {
    const { text, match } = byWord(random, random.pick(sample.common));
    return { text: `${text} sort:${sort}`, match, fits };
  };
}

export const QUERIES = {
  "open issues": ({ random, sample }) => ({
    text: "is:open",
    match: random.pick(sample.issues.filter(isOpen)),
    fits: (issue, previous) => issue.state === "open" && issue.createdAt <= previous.createdAt,
    inGitea: () => "state=open",
  }),
  label({ random, sample }) {
    const { match, label } = byLabel(random, sample.issues.filter(isOpen));
    return {
      text: `is:open label:"${label}"`,
      match,
      fits: ({ labels, state }) => state === "open" && labels.includes(label),
      inGitea: (gitea) => `labels=${gitea.labelId(label)}`,
    };
  },
  "common word"({ random, sample }) {
    const query = byWord(random, random.pick(sample.common));
    return { ...query, inGitea: giteaSearch(query.text) };
  },
  "rare name"({ random, sample }) {
    const match = random.pick(sample.crashes);
    return { text: match.kernel, match, inGitea: giteaSearch(match.kernel) };
  },
  target({ random, sample }) {
    const match = random.pick(sample.crashes);
    return { text: match.target, match, inGitea: giteaSearch(match.target) };
  },
  "word in every issue": ({ random, sample }) => byWord(random, sample.commonest),
  phrase({ random, sample }) {
    const match = random.pick(sample.issues);
    return { text: `"${match.title.split(" ").slice(0, 3).join(" ")}"`, match };
  },
  "symbol fragment"({ random, sample }) {
    // A fragment of a short name can be in more symbols than a search expands it to.
    const longer = sample.crashes.toSorted((a, b) => b.kernel.length - a.kernel.length);
    const match = random.pick(longer.slice(0, longer.length / 2));
    const text = match.kernel.slice(1, -3);
    return { text, match, fits: ({ body }) => body.includes(text.replace(/_.*/, "")) };
  },
  "target, versions and pass"({ random, sample }) {
    const match = random.pick(sample.crashes.filter(isOpen));
    return {
      text: `is:open ${match.target} rocm:>=${match.rocm.replace(/\.\d+$/, "")} pass:"${match.pass}"`,
      match,
      fits: ({ state, facts }) => state === "open" && facts.pass !== null,
    };
  },
  async author({ random, sample }, user) {
    const match = random.pick(sample.issues);
    const login = (await user.find(`#${match.number}`)).items[0]?.author;
    return { text: `author:${login}`, match, fits: ({ author }) => author === login };
  },
  negation({ random, sample }) {
    const { text, match } = byWord(random, random.pick(sample.common));
    const said = JSON.stringify(match);
    const { target } = random.pick(sample.crashes.filter((other) => !said.includes(other.target)));
    return { text: `${text} -target:${target}`, match, fits: ({ facts }) => !facts.targets.includes(target) };
  },
  OR({ random, sample }) {
    const { match, label } = byLabel(random, sample.issues);
    return { text: `(label:"${label}" OR ${random.pick(sample.common).word})`, match };
  },
  "word, by relevance": sorted("relevance"),
  "word, by last update": sorted("updated", (issue, previous) => issue.updatedAt <= previous.updatedAt),
  "word, by comments": sorted("comments", (issue, previous) => issue.commentCount <= previous.commentCount),
  "word, oldest first": sorted("created-asc", (issue, previous) => issue.createdAt >= previous.createdAt),
} satisfies Record<string, DrawQuery>;
