import { randomBytes } from "node:crypto";
import { MEBIBYTE } from "@/lib/limits";
import {
  commentOf,
  crashDump,
  isCrash,
  kernelOf,
  LABELS,
  LONG_THREAD,
  RELEASES,
  reportOf,
  TARGETS,
  WORDS,
} from "./generated-issues";
import type { Random } from "./random";

export interface Call {
  path: string;
  /** Makes it a POST. */
  body?: object | Uint8Array<ArrayBuffer>;
  /** A quick wrong answer must not pass for speed. */
  expect: RegExp;
}

export interface Operation {
  name: string;
  forMaintainers?: true;
  call(): Call;
}

const SOME_ROWS = /href="\/issues\/\d+"/;

/** Each call has fresh parameters, so that no cache can answer it. */
export function operations(random: Random, issues: number): Operation[] {
  function someCrash(): number {
    const number = 2 + random.below(issues - 1);
    return isCrash(number) ? number : someCrash();
  }
  const list = (query: string, expect = SOME_ROWS): Call => ({
    path: `/issues?q=${encodeURIComponent(query)}`,
    expect,
  });
  const byKernel = (query: (kernel: string) => string) => (): Call => {
    const number = someCrash();
    return list(query(kernelOf(number)), new RegExp(`href="/issues/${number}"`));
  };
  const dump = (): string => crashDump(random, random.below(3), "pasted_kernel");

  return [
    { name: "List page", call: () => list("is:open") },
    { name: "List by label", call: () => list(`is:open label:${random.pick(LABELS)}`) },
    { name: "Search, common word", call: () => list(random.pick(WORDS.slice(-6))) },
    { name: "Search, a word in every issue", call: () => list(WORDS[0] ?? "") },
    { name: "Search, rare name", call: byKernel((kernel) => kernel) },
    { name: "Search, symbol fragment", call: byKernel((kernel) => `function:${kernel.slice(0, -3)}`) },
    { name: "Search, target", call: () => list(random.pick(TARGETS.slice(0, 6))) },
    {
      name: "Search, target, versions and pass",
      call: () => list(`is:open ${random.pick(TARGETS.slice(0, 3))} rocm:>=6.2 pass:greedy`),
    },
    {
      name: "Count, common word",
      call: () => ({ path: `/api/v1/search/counts?q=${random.pick(WORDS.slice(-6))}`, expect: /"open":[1-9]/ }),
    },
    { name: "Facets of open issues", call: () => ({ path: "/api/v1/search/facets?q=is:open", expect: /"gfx942"/ }) },
    { name: "Issue page", call: () => ({ path: `/issues/${someCrash()}`, expect: /Failing pass/ }) },
    {
      name: `Issue page, ${LONG_THREAD} comments`,
      call: () => ({ path: "/issues/1", expect: new RegExp(`(?:<article id="comment-.*?){${LONG_THREAD}}`, "s") }),
    },
    {
      name: "Duplicates of an issue",
      call: () => ({ path: `/api/v1/issues/${someCrash()}/similar`, expect: /"items"/ }),
    },
    {
      name: "Duplicates of a paste",
      call: () => ({ path: "/api/v1/similar", body: { text: dump() }, expect: /same-crash/ }),
    },
    {
      name: "Triage inbox",
      forMaintainers: true,
      call: () => ({ path: `/triage?from=${someCrash()}`, expect: /Ask for more/ }),
    },
    { name: "Overview", call: () => ({ path: "/overview", expect: /gfx942/ }) },
    { name: "Release page", call: () => ({ path: `/releases/${random.pick(RELEASES)}`, expect: SOME_ROWS }) },
    {
      name: "API list of 50, with bodies",
      call: () => ({ path: "/api/v1/issues?q=is:open&limit=50", expect: /(?:"body":.*?){50}/ }),
    },
    {
      name: "Create issue",
      call: () => ({ path: "/api/v1/issues", body: reportOf(random, someCrash(), issues), expect: /"targets":\["gfx/ }),
    },
    {
      name: "Add comment",
      call: () => ({
        path: `/api/v1/issues/${someCrash()}/comments`,
        body: { body: commentOf(random) },
        expect: /"id"/,
      }),
    },
    {
      name: "Label 25 issues",
      forMaintainers: true,
      call: () => ({
        path: "/api/v1/issues/bulk",
        body: { issues: Array.from({ length: 25 }, someCrash), patch: { labels: { add: ["hang"] } } },
        expect: /"done":2\d/,
      }),
    },
    {
      name: "Upload 2 MB",
      call: () => ({
        path: `/api/v1/issues/${someCrash()}/attachments?name=a.o`,
        body: new Uint8Array(randomBytes(2 * MEBIBYTE)),
        expect: /"sha256"/,
      }),
    },
  ];
}
