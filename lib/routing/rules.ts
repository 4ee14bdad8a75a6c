import { z } from "zod";
import { isMaintainer, requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { getActiveUser } from "@/lib/accounts/users";
import { db } from "@/lib/db/client";
import { RuleEffect } from "@/lib/db/generated/enums";
import { Refusal } from "@/lib/errors";
import { findOrCreateLabels, type LabelBadge, labelNameSchema } from "@/lib/labels/labels";
import { LIMITS } from "@/lib/limits";
import { idSchema, parseInput } from "@/lib/parse-input";
import { compileQuery } from "@/lib/search/compile-query";
import { QueryMistake } from "@/lib/search/query-mistake";
import { filledLine } from "@/lib/text/schemas";

const DEED = "manage routing rules";

export const ruleSchema = z.strictObject({
  name: filledLine("The name", 80),
  query: filledLine("The query", LIMITS.queryLength),
  effect: z.enum(RuleEffect, "The effect is label, assign or notify."),
  /** A label's name or a login. */
  target: filledLine("The label or person", 100),
});

export interface Rule extends z.output<typeof ruleSchema> {
  id: number;
  label: LabelBadge | null;
  /** Why it does nothing at present. */
  problem: string | null;
}

async function faultOf(query: string): Promise<string | null> {
  try {
    await compileQuery(null, query);
    return null;
  } catch (error) {
    if (!(error instanceof QueryMistake)) throw error;
    const isAboutMe = query.slice(error.span.start, error.span.end).toLowerCase().includes("@me");
    return isAboutMe ? "A rule acts for nobody, so it has no @me. Name the person." : error.message;
  }
}

export async function listRules(viewer: Viewer): Promise<Rule[]> {
  requireMaintainer(viewer, DEED);
  const rules = await db().routingRule.findMany({
    include: {
      label: { select: { name: true, color: true } },
      user: { select: { login: true, role: true, disabledAt: true } },
    },
    orderBy: { id: "asc" },
  });
  return Promise.all(
    rules.map(async ({ id, name, query, effect, label, user }): Promise<Rule> => {
      const isUnfit = user && (user.disabledAt || (effect === "assign" && user.role === "reporter"));
      const problem = isUnfit
        ? `${user.login} is ${user.disabledAt ? "disabled" : "no longer a maintainer"}.`
        : await faultOf(query);
      return { id, name, query, effect, target: label?.name ?? user?.login ?? "", label, problem };
    }),
  );
}

async function personFor(effect: RuleEffect, login: string): Promise<number> {
  const user = await getActiveUser(login.replace(/^@/, ""));
  if (effect === "assign" && !isMaintainer(user)) throw new Refusal("invalid", "A rule assigns only maintainers.");
  return user.id;
}

/** Creates the rule, or with an id changes it. Returns its id. */
export async function saveRule(viewer: Viewer, id: number | null, input: unknown): Promise<number> {
  requireMaintainer(viewer, DEED);
  const { target, ...rule } = parseInput(ruleSchema, input);
  const fault = await faultOf(rule.query);
  if (fault) throw new Refusal("invalid", fault);
  const userId = rule.effect === "label" ? null : await personFor(rule.effect, target);
  return db().$transaction(async (tx) => {
    const [label] =
      userId === null ? await findOrCreateLabels(tx, [{ name: parseInput(labelNameSchema, target) }]) : [];
    const data = { ...rule, userId, labelId: label?.id ?? null };
    if (id !== null) {
      const { count } = await tx.routingRule.updateMany({ where: { id: parseInput(idSchema, id) }, data });
      if (count === 0) throw new Refusal("not-found", "This rule has been deleted.");
      return id;
    }
    if ((await tx.routingRule.count()) < LIMITS.routingRules) return (await tx.routingRule.create({ data })).id;
    throw new Refusal("conflict", `A tracker has at most ${LIMITS.routingRules} rules. Join some with OR.`);
  });
}

export async function deleteRule(viewer: Viewer, id: number): Promise<void> {
  requireMaintainer(viewer, DEED);
  await db().routingRule.deleteMany({ where: { id: parseInput(idSchema, id) } });
}
