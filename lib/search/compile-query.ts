import type { Viewer } from "@/lib/accounts/actor";
import type { Span } from "@/lib/analysis/types";
import { targetsOfBareWord } from "@/lib/catalog/targets";
import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { SearchField } from "@/lib/db/generated/enums";
import { visibleIssues } from "@/lib/issues/visibility";
import { LIMITS } from "@/lib/limits";
import { ISSUE_TERMS } from "./issue-terms";
import { parseQuery, type QueryNode, type TermNode, type TextNode } from "./parse-query";
import { QueryMistake } from "./query-mistake";
import type { Value } from "./query-tokens";
import { type Axis, combine, failsWhere, onTargets, SIGHTING_TERMS, unknownTarget } from "./sighting-terms";
import { SORTS, type Sort } from "./sorts";
import { TERM_KEYS } from "./term-help";
import { choose } from "./term-values";
import { isTriedOneByOne, shareOfTexts, textCondition } from "./text-condition";

export interface CompiledQuery {
  /** A condition on the issue `i`, which includes what the viewer may see. */
  where: Prisma.Sql;
  /** The query alone, whoever may see the issue. */
  unsafeWhere: Prisma.Sql;
  sort: Sort;
  /** The words and phrases that it asks for. */
  texts: string[];
  /** One of its words is among the most frequent, so that finding matches costs a look at their texts. */
  hasCommonWord: boolean;
  /** Counting all its matches would cost a look at nearly every issue's texts. */
  isSlowToCount: boolean;
  /** What it requires of failing sightings. */
  sightingConditions: Map<Axis, Prisma.Sql[]>;
}

const OPTIONS = ["in", "sort"];
export const FIELDS: Record<string, SearchField> = { title: "title", body: "body", comments: "comment" };

interface Context {
  viewer: Viewer;
  tx?: Transaction;
  fields: SearchField[] | null;
  whole: Span;
  /** It stands beside an OR. */
  isAlternative: boolean;
  /** Gathers the words and phrases that are asked for. */
  wanted: { text: string; isAlternative: boolean }[];
}

function anyOf(conditions: Prisma.Sql[]): Prisma.Sql {
  return Prisma.sql`(${Prisma.join(conditions, " OR ")})`;
}

/** The node as a condition on one sighting, if all of it is about one axis. */
function asSighting(node: QueryNode): { axis: Axis; condition: Prisma.Sql } | null {
  if (node.type === "term") {
    const term = SIGHTING_TERMS.get(node.key);
    return term ? { axis: term.axis, condition: anyOf(node.values.map(term.condition)) } : null;
  }
  if (node.type === "text" && !node.quoted) {
    const targets = targetsOfBareWord(node.text);
    if (targets.length > 0) return { axis: "place", condition: onTargets(targets) };
    if (/^gfx\d{3,}[a-f]?$/i.test(node.text)) throw unknownTarget(node);
  }
  if (node.type !== "or") return null;
  const parts = node.parts.map(asSighting);
  const axis = parts[0]?.axis;
  const conditions = parts.flatMap((part) => (part && part.axis === axis ? part.condition : []));
  return axis && conditions.length === parts.length ? { axis, condition: anyOf(conditions) } : null;
}

function splitByAxis(nodes: QueryNode[]): { byAxis: Map<Axis, Prisma.Sql[]>; others: QueryNode[] } {
  const byAxis = new Map<Axis, Prisma.Sql[]>();
  const others = nodes.filter((node) => {
    const sighting = asSighting(node);
    if (sighting) byAxis.set(sighting.axis, [...(byAxis.get(sighting.axis) ?? []), sighting.condition]);
    return !sighting;
  });
  return { byAxis, others };
}

function issueNumber({ text, quoted }: TextNode): number | null {
  return !quoted && /^#[1-9]\d{0,8}$/.test(text) ? Number(text.slice(1)) : null;
}

async function compileAll(nodes: QueryNode[], context: Context): Promise<Prisma.Sql> {
  const { byAxis, others } = splitByAxis(nodes);
  const combinations = combine([...byAxis.values()]);
  if (combinations.length > LIMITS.querySightings) {
    const problem = `A query asks for at most ${LIMITS.querySightings} combinations of GPU and version. Join alternatives with commas.`;
    throw new QueryMistake(problem, context.whole);
  }
  const conditions = [
    ...(byAxis.size > 0 ? combinations.map((conditions) => failsWhere(context.viewer, conditions)) : []),
    ...(await Promise.all(others.map((node) => compileOne(node, context)))),
  ];
  return conditions.length > 0 ? Prisma.sql`(${Prisma.join(conditions, " AND ")})` : Prisma.sql`TRUE`;
}

async function compileOne(node: QueryNode, context: Context): Promise<Prisma.Sql> {
  switch (node.type) {
    case "and":
      return compileAll(node.parts, context);
    case "or":
      return anyOf(
        await Promise.all(node.parts.map((part) => compileAll([part], { ...context, isAlternative: true }))),
      );
    case "not":
      // An unknown fact makes a comparison NULL, and its issue belongs with those that do not match.
      return Prisma.sql`(${await compileAll([node.part], { ...context, isAlternative: false, wanted: [] })} IS NOT TRUE)`;
    case "text":
      if (issueNumber(node)) return Prisma.sql`i.number = ${issueNumber(node)}`;
      context.wanted.push({ text: node.text, isAlternative: context.isAlternative });
      return textCondition(context.viewer, node, context.fields, context.tx, context.isAlternative);
    case "term": {
      const term = ISSUE_TERMS.get(node.key);
      if (!term)
        throw new QueryMistake(
          `${node.key}: applies to the whole query, so it cannot be negated or grouped.`,
          node.span,
        );
      return anyOf(await Promise.all(node.values.map((value) => term(value, context.viewer, context.tx))));
    }
  }
}

function chooseSort({ text, span }: Value): Sort {
  return choose(
    "the sorts",
    { text: /^[a-z]+$/i.test(text) && `${text.toLowerCase()}-desc` in SORTS ? `${text}-desc` : text, span },
    SORTS,
  );
}

/** With `tx`, the condition is for trying on a few given issues inside that transaction. */
export async function compileQuery(viewer: Viewer, query: string, tx?: Transaction): Promise<CompiledQuery> {
  const root = parseQuery(query, TERM_KEYS);
  const options: TermNode[] = [];
  function withoutOptions(node: QueryNode): QueryNode {
    if (node.type === "or") return { type: "or", parts: node.parts.map(withoutOptions) };
    const parts = node.type === "and" ? node.parts : [node];
    const found = parts.filter((part) => part.type === "term" && OPTIONS.includes(part.key)) as TermNode[];
    options.push(...found);
    return found.length > 0 ? { type: "and", parts: parts.filter((part) => !found.includes(part as TermNode)) } : node;
  }
  const filter = withoutOptions(root);
  const valuesOf = (key: string): Value[] => options.filter((term) => term.key === key).flatMap((term) => term.values);
  const fields = valuesOf("in").map((value) => choose("the places to search", value, FIELDS));
  const context: Context = {
    viewer,
    tx,
    fields: fields.length > 0 ? fields : null,
    whole: { start: 0, end: query.length },
    isAlternative: false,
    wanted: [],
  };
  const matches = await compileAll([filter], context);
  const texts = context.wanted.map(({ text }) => text);
  const shares = tx ? [] : await Promise.all(texts.map(shareOfTexts));
  return {
    where: Prisma.sql`${matches} AND ${visibleIssues(viewer)}`,
    unsafeWhere: matches,
    texts,
    hasCommonWord: shares.some((share) => share > 0),
    isSlowToCount: context.wanted.some(({ isAlternative }, at) => isTriedOneByOne(shares[at] ?? 0, isAlternative)),
    sightingConditions: splitByAxis(filter.type === "and" ? filter.parts : [filter]).byAxis,
    sort: valuesOf("sort").map(chooseSort).at(-1) ?? SORTS["created-desc"],
  };
}
