import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { FAILURE_KINDS, OPT_LEVELS, SYMPTOMS } from "@/lib/analysis/types";
import { describeTarget } from "@/lib/catalog/targets";
import { db } from "@/lib/db/client";
import { CLOSE_REASONS } from "@/lib/issues/close-reasons";
import { visibleIssues } from "@/lib/issues/visibility";
import { listLabels } from "@/lib/labels/labels";
import { listMilestones } from "@/lib/milestones/milestones";
import { FIELDS } from "./compile-query";
import { requiredTerms, term } from "./edit-query";
import type { FacetName } from "./facet-names";
import { findFacetValues } from "./facets";
import { IS_VALUES, PRESENT } from "./issue-terms";
import { nearMiss, QueryMistake } from "./query-mistake";
import { SORTS } from "./sorts";
import type { TermKey } from "./term-help";

export interface KnownValue {
  value: string;
  /** Also finds the value, so that typing a product offers its processor. */
  note?: string;
}

type Lister = (viewer: Viewer) => Promise<KnownValue[]>;

function fixed(values: readonly string[]): Lister {
  return async () => values.map((value) => ({ value }));
}

/** From the issues that the viewer may see, and not from the table of users, which would name those of confidential ones. */
function inUse(facet: FacetName, query = ""): Lister {
  return async (viewer) => (await findFacetValues(viewer, query, facet)).map(({ value }) => ({ value }));
}

function people(facet: FacetName): Lister {
  return async (viewer) => [...(viewer ? [{ value: "@me" }] : []), ...(await inUse(facet)(viewer))];
}

async function repositories(viewer: Viewer): Promise<KnownValue[]> {
  return db().$queryRaw<KnownValue[]>`
    SELECT i.source_repo AS value FROM issues i WHERE i.source_repo IS NOT NULL AND ${visibleIssues(viewer)}
    GROUP BY 1 ORDER BY count(*) DESC, 1`;
}

const LISTERS: Partial<Record<TermKey, Lister>> = {
  target: async (viewer) =>
    (await inUse("target")(viewer)).map(({ value }) => ({ value, note: describeTarget(value).products.join(", ") })),
  family: inUse("family"),
  rocm: inUse("rocm"),
  "fixed-in": inUse("rocm"),
  pass: inUse("pass"),
  tool: inUse("tool"),
  label: async (viewer) => (await listLabels(viewer)).map(({ name }) => ({ value: name })),
  milestone: async (viewer) => (await listMilestones(viewer)).map(({ name }) => ({ value: name })),
  repo: repositories,
  author: people("author"),
  commenter: people("author"),
  mentions: people("author"),
  involves: people("author"),
  assignee: people("assignee"),
  is: fixed(IS_VALUES),
  state: fixed(["open", "closed"]),
  reason: fixed(CLOSE_REASONS),
  kind: fixed(FAILURE_KINDS),
  symptom: fixed(SYMPTOMS),
  opt: fixed(OPT_LEVELS),
  has: fixed(Object.keys(PRESENT)),
  no: fixed(Object.keys(PRESENT)),
  in: fixed(Object.keys(FIELDS)),
  sort: fixed(Object.keys(SORTS)),
};

/** What the search box offers after a term's colon. */
export async function findKnownValues(viewer: Viewer, key: string): Promise<KnownValue[]> {
  await requireReader(viewer);
  return Object.hasOwn(LISTERS, key) ? ((await LISTERS[key as TermKey]?.(viewer)) ?? []) : [];
}

/** The names that only the data can tell from a slip. Labels and milestones are listed in full, the others in part. */
const NAMED_BY_DATA = {
  label: true,
  milestone: true,
  repo: false,
  pass: false,
  tool: false,
  author: false,
  assignee: false,
};

/** Why a well-formed query found nothing, where one of its values names nothing. */
export async function explainNoMatch(viewer: Viewer, query: string): Promise<QueryMistake | null> {
  for (const { key, values } of requiredTerms(query)) {
    if (!Object.hasOwn(NAMED_BY_DATA, key)) continue;
    const names = (await findKnownValues(viewer, key)).map(({ value }) => value.toLowerCase());
    // A pass is found by any word of its name, a repository without its owner and a person without their host.
    const separator = key === "pass" ? /\W+/ : /[/@]/;
    const known =
      key === "label" || key === "milestone" ? names : [...names, ...names.flatMap((name) => name.split(separator))];
    for (const { text, span } of values.filter(({ text }) => !known.includes(text.toLowerCase()))) {
      const meant = nearMiss(text.toLowerCase(), known);
      if (meant || NAMED_BY_DATA[key as keyof typeof NAMED_BY_DATA]) {
        return new QueryMistake(
          `No issue has the ${key} "${text}".`,
          span,
          meant && term(key, meant).slice(key.length + 1),
        );
      }
    }
  }
  return null;
}
