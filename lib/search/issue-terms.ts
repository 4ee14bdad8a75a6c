import type { Viewer } from "@/lib/accounts/actor";
import { FAILURE_KINDS, OPT_LEVELS, SYMPTOMS } from "@/lib/analysis/types";
import { passKeysMatching } from "@/lib/catalog/passes";
import { rocmKeyRange } from "@/lib/catalog/rocm-versions";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { PREPARED } from "@/lib/db/prepared";
import { signatureHolders } from "@/lib/duplicates/signature-holders";
import { CLOSE_REASONS } from "@/lib/issues/close-reasons";
import { ifVisible, visibleRuns } from "@/lib/issues/visibility";
import { CONFIRMED, NEEDS_INFO } from "@/lib/triage/triage-labels";
import { QueryMistake } from "./query-mistake";
import type { Value } from "./query-tokens";
import { ROCM_EXAMPLE } from "./sighting-terms";
import type { TermKey } from "./term-help";
import { choose, day, escapeLike, inRange, wholeNumber } from "./term-values";
import { textCondition } from "./text-condition";

const { sql } = Prisma;

/** A condition on the issue `i`. */
type IssueTerm = (value: Value, viewer: Viewer, tx?: Transaction) => Prisma.Sql | Promise<Prisma.Sql>;

function equalsEach(column: Prisma.Sql, values: readonly string[]): Record<string, Prisma.Sql> {
  return Object.fromEntries(values.map((value) => [value, sql`${column} = ${value}`]));
}

const STATES = { open: sql`i.state = 'open'`, closed: sql`i.state = 'closed'` };

/** Rules search as a visitor, also on a private tracker, so for a visitor only confidentiality counts here. */
function seesFix(viewer: Viewer): Prisma.Sql {
  return viewer
    ? sql`${ifVisible(viewer, sql`i.regression_of`)} IS NOT NULL`
    : sql`NOT (SELECT confidential FROM issues WHERE number = i.regression_of)`;
}

function states(viewer: Viewer): Record<string, Prisma.Sql> {
  return {
    ...STATES,
    untriaged: sql`(i.state = 'open' AND NOT EXISTS (
      SELECT 1 FROM issue_labels l
      WHERE l.issue_number = i.number AND l.label_id = ANY(ARRAY(SELECT id FROM labels WHERE key IN (${CONFIRMED}, ${NEEDS_INFO})))))`,
    regression: sql`(i.regression_of IS NOT NULL AND (i.regression_of = i.number OR ${seesFix(viewer)}))`,
    "works-now": sql`(i.number IN (SELECT issue_number FROM runs WHERE works_now) AND (
      SELECT bool_and(r.works_now) FROM runs r WHERE r.issue_number = i.number AND ${visibleRuns(viewer)}) IS TRUE)`,
    confidential: sql`i.confidential`,
    locked: sql`i.locked`,
    // What GitHub's search box starts with.
    issue: sql`TRUE`,
  };
}

export const IS_VALUES = Object.keys(states(null));

const REASONS = {
  ...equalsEach(sql`i.state_reason`, CLOSE_REASONS),
  // GitHub's names.
  completed: sql`i.state_reason = 'fixed'`,
  "not planned": sql`i.state_reason IN ('not-reproducible', 'invalid', 'wont-fix')`,
};

export const PRESENT = {
  label: sql`EXISTS (SELECT 1 FROM issue_labels l WHERE l.issue_number = i.number)`,
  assignee: sql`EXISTS (SELECT 1 FROM assignments a WHERE a.issue_number = i.number)`,
  milestone: sql`i.milestone_id IS NOT NULL`,
  target: sql`cardinality(i.targets) > 0`,
  rocm: sql`i.rocm_version IS NOT NULL`,
  pass: sql`i.pass_key IS NOT NULL`,
  reproducer: sql`i.has_reproducer`,
};

/**
 * "= one of these ids". Given the ids themselves, the planner knows a rare label or author from a common one, and does
 * not walk through every issue for it. A few given issues need no index, which saves the look-up.
 */
async function isAmong(ids: Prisma.Sql, tx?: Transaction): Promise<Prisma.Sql> {
  if (tx) return sql`= ANY(ARRAY(${ids}))`;
  const [{ found }] = await db().$queryRaw<[{ found: number[] }]>`${PREPARED} SELECT ARRAY(${ids}) AS found`;
  return found.length === 1 ? sql`= ${found[0]}` : sql`= ANY(${found}::int[])`;
}

/** A bare name finds the account and the imported people of that name, and for these the account that they are linked to. */
async function isPerson({ text, span }: Value, viewer: Viewer, tx?: Transaction): Promise<Prisma.Sql> {
  if (text.toLowerCase() !== "@me") {
    const login = text.toLowerCase().replace(/^@/, "");
    return isAmong(
      sql`SELECT coalesce(linked_to_id, id) FROM users WHERE login = ${login} OR login LIKE ${`${escapeLike(login)}@%`}`,
      tx,
    );
  }
  if (!viewer) throw new QueryMistake("Sign in to search for @me.", span);
  return sql`= ${viewer.id}`;
}

/** Each takes the comparison that picks out the person. */
const ROLES = {
  author: (is) => sql`i.author_id ${is}`,
  assignee: (is) => sql`EXISTS (SELECT 1 FROM assignments a WHERE a.issue_number = i.number AND a.user_id ${is})`,
  commenter: (is) => sql`EXISTS (SELECT 1 FROM comments c WHERE c.issue_number = i.number AND c.author_id ${is})`,
  mentions: (is) => sql`EXISTS (SELECT 1 FROM mentions m WHERE m.issue_number = i.number AND m.user_id ${is})`,
} satisfies Record<string, (is: Prisma.Sql) => Prisma.Sql>;

function inRole(...roles: ((is: Prisma.Sql) => Prisma.Sql)[]): IssueTerm {
  return async (value, viewer, tx) => {
    const is = await isPerson(value, viewer, tx);
    return Prisma.join(
      roles.map((role) => role(is)),
      " OR ",
    );
  };
}

const label: IssueTerm = async ({ text }, _viewer, tx) => {
  const is = await isAmong(sql`SELECT id FROM labels WHERE key = ${text.toLowerCase()}`, tx);
  return sql`EXISTS (SELECT 1 FROM issue_labels l WHERE l.issue_number = i.number AND l.label_id ${is})`;
};

const milestone: IssueTerm = async ({ text }, _viewer, tx) =>
  sql`i.milestone_id ${await isAmong(sql`SELECT id FROM milestones WHERE key = ${text.toLowerCase()}`, tx)}`;

/** By "owner/name", or by the name alone. */
function repo({ text }: Value): Prisma.Sql {
  const name = text.toLowerCase();
  return name.includes("/") ? sql`i.source_repo = ${name}` : sql`split_part(i.source_repo, '/', 2) = ${name}`;
}

async function pass({ text }: Value, _viewer: Viewer, tx?: Transaction): Promise<Prisma.Sql> {
  const pattern = `%${escapeLike(text.toLowerCase())}%`;
  // A few given issues need no index, which saves the look-up.
  if (tx) return sql`(i.pass_key = ANY(${passKeysMatching(text)}::text[]) OR i.pass_key LIKE ${pattern})`;
  // Passes newer than the catalog are found by hopping from one distinct key of the index to the next.
  const stored = await db().$queryRaw<{ key: string }[]>`
    WITH RECURSIVE keys (key) AS (
      SELECT min(pass_key) FROM issues
      UNION ALL SELECT (SELECT min(pass_key) FROM issues WHERE pass_key > key) FROM keys WHERE key IS NOT NULL
    )
    SELECT key FROM keys WHERE key LIKE ${pattern}`;
  const keys = new Set([...passKeysMatching(text), ...stored.map(({ key }) => key)]);
  return keys.size > 0 ? sql`i.pass_key IN (${Prisma.join([...keys])})` : sql`FALSE`;
}

/** `flag:-flto` also finds -flto=thin, and an -mllvm option is found without the -mllvm. */
function flag({ text }: Value): Prisma.Sql {
  const name = escapeLike(text.toLowerCase().replace(/^(-mllvm\s+)?-*/, ""));
  return sql`EXISTS (
    SELECT 1 FROM unnest(i.flags) AS flag
    WHERE regexp_replace(lower(flag), '^(-mllvm\\s+)?-*', '') LIKE ANY (ARRAY[${name}, ${`${name}=%`}]) OR flag LIKE ${`-${name} %`})`;
}

function dated(column: Prisma.Sql): IssueTerm {
  return (value) => inRange(column, value, day, "2026-03-01, >=2026-03-01 or 2026-01-01..2026-03-31");
}

export const ISSUE_TERMS = new Map<string, IssueTerm>(
  Object.entries({
    is: (value, viewer) => choose("the states", value, states(viewer)),
    state: (value) => choose("the states", value, STATES),
    reason: (value) => choose("the reasons", value, REASONS),
    has: (value) => choose("the things that an issue can have", value, PRESENT),
    no: (value) => sql`NOT (${choose("the things that an issue can lack", value, PRESENT)})`,
    label,
    repo,
    milestone,
    author: inRole(ROLES.author),
    assignee: inRole(ROLES.assignee),
    commenter: inRole(ROLES.commenter),
    mentions: inRole(ROLES.mentions),
    involves: inRole(...Object.values(ROLES)),
    comments: (value) => inRange(sql`i.comment_count`, value, wholeNumber, "0, >5 or 1..3"),
    created: dated(sql`i.created_at`),
    updated: dated(sql`i.updated_at`),
    closed: dated(sql`i.closed_at`),
    "fixed-in": (value) => inRange(sql`i.fixed_in_rocm_key`, value, rocmKeyRange, ROCM_EXAMPLE),
    pass,
    signature: ({ text }) => sql`i.number IN (SELECT number FROM (${signatureHolders(sql`${text.toLowerCase()}`)}) h)`,
    frame: (value, viewer, tx) => textCondition(viewer, value, ["frames"], tx),
    function: (value, viewer, tx) => textCondition(viewer, value, ["function"], tx),
    kind: (value) => choose("the failure kinds", value, equalsEach(sql`i.kind`, FAILURE_KINDS)),
    symptom: (value) => choose("the symptoms", value, equalsEach(sql`i.symptom`, SYMPTOMS)),
    opt: ({ text, span }) =>
      choose(
        "the optimisation levels",
        { text: text.replace(/^-/, ""), span },
        equalsEach(sql`i.opt_level`, OPT_LEVELS),
      ),
    tool: ({ text }) => sql`lower(i.tool) = ${text.toLowerCase()}`,
    flag,
  } satisfies Partial<Record<TermKey, IssueTerm>>),
);
