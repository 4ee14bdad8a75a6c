import { analyze } from "@/lib/analysis/analyze";
import { analysisRecord } from "@/lib/facts/analysis-record";
import { FACET_NAMES } from "@/lib/search/facet-names";
import { SORTS } from "@/lib/search/sorts";
import { TERM_KEYS, type TermKey } from "@/lib/search/term-help";
import { action, api, type Call, http, isPage, payloadOf } from "./calls";
import {
  CONFIDENTIAL,
  DUPLICATE,
  HIDDEN_COMMENT,
  logOf,
  MARKUP,
  PRIVATE_FILE,
  REGRESSION,
  WITHDRAWN_COMMENT,
  WITHDRAWN_FILE,
  WITHDRAWN_FIX,
  WITHDRAWN_ISSUE,
} from "./markers";
import { COMMENTS, FILES, ISSUES, RUNS } from "./plant";
import { runRequest } from "./seed";

const CRASHES = [
  CONFIDENTIAL,
  DUPLICATE,
  PRIVATE_FILE,
  HIDDEN_COMMENT,
  WITHDRAWN_ISSUE,
  WITHDRAWN_FILE,
  WITHDRAWN_COMMENT,
];
const SIGNATURES = CRASHES.map(logOf).map((log) => analysisRecord(log, analyze(log)).signature);

/** Each comment with its issue. Null is the report. */
const POSTS = [
  [CONFIDENTIAL.number, null],
  [CONFIDENTIAL.number, COMMENTS.confidential],
  [ISSUES.withSecrets, COMMENTS.hidden],
  [ISSUES.withWithdrawn, COMMENTS.withdrawn],
  // Under another issue than its own.
  [ISSUES.crash, COMMENTS.confidential],
];

/** What fills the brackets of a route. The first pattern that fits applies. */
const ARGUMENTS: [pattern: RegExp, values: unknown[]][] = [
  [/\[number\]\/comments\/\[id\]/, POSTS.flatMap(([number, id]) => (id ? `${number}/comments/${id}` : []))],
  [/\[number\](?=\/run$)/, [ISSUES.withSecrets, CONFIDENTIAL.number]],
  [/\[number\](?=\/)/, [ISSUES.crash, ISSUES.withSecrets, ISSUES.withWithdrawn, CONFIDENTIAL.number]],
  [/\[number\]/, [...Object.values(ISSUES), CONFIDENTIAL.number, WITHDRAWN_ISSUE.number]],
  [/(?<=\/attachments\/)\[id\]/, Object.values(FILES)],
  [
    /\[id\]\/results\/\[result\]/,
    Object.values(RUNS).flatMap((id) => [id, RUNS.open].map((run) => `${run}/results/${id}`)),
  ],
  [/(?<=\/runs\/)\[id\]/, Object.values(RUNS)],
  [/(?<=\/signatures\/)\[\w+\]/, [SIGNATURES[0], SIGNATURES[1], SIGNATURES[2], SIGNATURES[5]]],
  [/(?<=\/targets\/)\[\w+\]/, ["gfx942", CONFIDENTIAL.target, PRIVATE_FILE.target]],
  [/\[version\]/, ["6.4", "9", WITHDRAWN_FIX.fixedIn]],
  [/\[\.\.\.nextauth\]/, ["session", "providers"]],
  // Links from mail and invitations, here with a wrong secret.
  [/\[(secret|token)\]/, ["1-1-wrong"]],
];

function ofEach(pick: (crash: (typeof CRASHES)[number]) => unknown): string {
  return CRASHES.map(pick).join();
}

/** For each search term, values that only private things have, or that they add to. */
const TERMS: Record<TermKey, string[]> = {
  target: ["gfx13*,gfx14*"],
  rocm: [">=9"],
  pass: [ofEach(({ pass }) => pass)],
  is: ["confidential", "regression", "works-now", "untriaged"],
  label: ["crash"],
  family: ["CDNA3"],
  frame: [ofEach(({ frame }) => frame)],
  function: [ofEach(({ kernel }) => kernel)],
  kind: ["fatal-error"],
  symptom: ["crash"],
  "fixed-in": [">=5"],
  llvm: ["19"],
  tool: ["llc"],
  opt: ["O2"],
  flag: ["-g"],
  signature: [SIGNATURES.join()],
  has: ["reproducer"],
  no: ["target"],
  author: [CONFIDENTIAL.author],
  assignee: ["demoted"],
  commenter: ["demoted"],
  mentions: ["reporter"],
  involves: ["@me"],
  milestone: ["none OR has:milestone"],
  repo: [CONFIDENTIAL.repo],
  reason: ["duplicate"],
  state: ["closed"],
  comments: [">0"],
  created: [">=2020-01-01"],
  updated: [">=2020-01-01"],
  closed: [">=2020-01-01"],
  in: [`comments ${HIDDEN_COMMENT.body} OR ${WITHDRAWN_COMMENT.body} OR ${CONFIDENTIAL.comment}`],
  sort: Object.keys(SORTS).filter((sort) => sort.endsWith("-desc")),
};

const QUERIES = [
  // A new term fails here until it has values.
  ...TERM_KEYS.flatMap((key) => TERMS[key].map((value) => `${key}:${value}`)),
  CRASHES.map(({ message }) => message).join(" OR "),
  `#${CONFIDENTIAL.number} OR #${REGRESSION.number}`,
];

/** The list shows excerpts for words, and offers the nearest name for a slip. */
const LIST_QUERIES = [
  "",
  "lane OR label:crash",
  `pass:${CONFIDENTIAL.pass.slice(0, -1)}x`,
  `author:${CONFIDENTIAL.author.slice(0, -1)}x`,
  `repo:${CONFIDENTIAL.repo.slice(0, -1)}x`,
  `traget:${MARKUP}`,
];

export function withQuery(address: string, q: string): string {
  return `${address}?${new URLSearchParams({ q })}`;
}

/** The calls that take more than an address. */
function withInput(): Call[] {
  const draft = { title: "", facts: {}, attachments: Object.values(FILES).map((id) => ({ id })) };
  const references = `#${CONFIDENTIAL.number} ![a](/attachments/${FILES.log}/raw)`;
  return [
    ...LIST_QUERIES.map((query) => http(`GET ${withQuery("/issues", query)}`)),
    ...QUERIES.map((query) => api(`GET ${withQuery("/issues", query)}`)),
    ...["is:confidential", "rocm:>=9"].map((query) => api(`GET ${withQuery("/search/counts", query)}`)),
    ...TERM_KEYS.map((key) => api(`GET /search/values?term=${key}`)),
    ...FACET_NAMES.map((facet) => api(`GET /search/facets?facet=${facet}`)),
    api("GET /search/export?format=csv"),
    api("GET /notifications?unread=true"),
    ...[ISSUES.fixed, ISSUES.again].map((number) => api(`GET /issues/${number}/similar`)),
    ...CRASHES.map((crash) => api("POST /similar", { text: logOf(crash) })),
    api("POST /analyze", { text: references }),
    api("POST /markdown", { text: references }),
    api(`POST /issues/${ISSUES.withSecrets}/run-plans`, runRequest(FILES.program)),
    ...POSTS.flatMap(([number, id]) => [
      action("getPostSourceAction", number, id),
      action("compareWithCurrentAction", number, id, ""),
      action("listEditsAction", number, id),
    ]),
    action("previewReportAction", { ...draft, body: logOf(CONFIDENTIAL) }),
    action("previewReportAction", { ...draft, body: "" }),
    action("previewMarkdownAction", references),
    action("queryOfDumpAction", logOf(CONFIDENTIAL)),
    action("facetOptionsAction", "", "target"),
    action("facetOptionsAction", "", "author"),
    action("labelOptionsAction"),
    action("assigneeOptionsAction"),
    action("milestoneOptionsAction"),
    action("listSavedSearchesAction"),
    action("startOutsideSignIn", "github", {}),
  ];
}

/** Every call that changes nothing. A GET is found by itself, unless no pattern fills its brackets. */
export function listReads(operations: string[]): Call[] {
  const gets = operations
    .filter((operation) => operation.startsWith("GET "))
    .flatMap((line) => {
      const [pattern, values] = ARGUMENTS.find(([pattern]) => pattern.test(line)) ?? [];
      return pattern ? [...new Set(values)].map((value) => line.replace(pattern, String(value))) : line;
    })
    .filter((line) => !line.includes("["));
  return [...gets.map((line) => http(line)), ...withInput()].flatMap((call) =>
    isPage(call) ? [call, payloadOf(call)] : call,
  );
}
