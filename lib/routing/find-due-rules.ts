import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { RuleEffect } from "@/lib/db/generated/enums";
import { PREPARED } from "@/lib/db/prepared";
import { compileStoredQuery } from "@/lib/saved-searches/compile-stored-query";

export interface DueRule {
  id: number;
  name: string;
  effect: RuleEffect;
  /** The label's id or the user's. */
  targetId: number;
}

interface Answer {
  /** Of every rule that exists. */
  queries: string[];
  due: DueRule[] | null;
}

/**
 * The rules' queries as this process last saw them, which spares a statement to read them. It is only
 * a guess: each answer brings the real ones, and is thrown away if one of them was not tried.
 */
let guess: string[] = [];

async function ask(tx: Transaction, number: number, queries: string[], alongside?: Prisma.Sql): Promise<Answer> {
  const cases: Prisma.Sql[] = [];
  for (const query of queries) {
    // As a visitor, so that a rule sees nothing that is hidden from any reader of the issue.
    const compiled = await compileStoredQuery(tx, null, query);
    if (compiled) cases.push(Prisma.sql`WHEN ${query}::text THEN ${compiled.unsafeWhere}`);
  }
  const matches = cases.length > 0 ? Prisma.sql`CASE r.query ${Prisma.join(cases, " ")} END` : Prisma.sql`FALSE`;
  const [answer] = await tx.$queryRaw<[Answer]>`${PREPARED}
    ${alongside ? Prisma.sql`WITH alongside AS (${alongside})` : Prisma.empty}
    SELECT coalesce(json_agg(r.query), '[]') AS queries,
      json_agg(
        json_build_object('id', r.id, 'name', r.name, 'effect', r.effect, 'targetId', coalesce(r.label_id, r.user_id))
        ORDER BY r.id
      ) FILTER (
        WHERE r.id <> ALL (ARRAY(SELECT rule_id FROM rule_applications WHERE issue_number = ${number}))
          AND (SELECT ${matches} FROM issues i WHERE i.number = ${number})
      ) AS due
    FROM routing_rules r`;
  return answer;
}

/** The rules that match the issue and have not had their turn, oldest first. `alongside` runs once, in the same statement. */
export async function findDueRules(
  tx: Transaction,
  number: number,
  alongside?: Prisma.Sql,
): Promise<{ due: DueRule[]; queries: string[] }> {
  const tried = guess;
  const { queries, due } = await ask(tx, number, tried, alongside);
  guess = [...new Set(queries)];
  return queries.every((query) => tried.includes(query)) ? { due: due ?? [], queries } : findDueRules(tx, number);
}
