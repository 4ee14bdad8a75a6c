import { createHash } from "node:crypto";
import { Prisma } from "./generated/client";

const MARK = "/* prepared */";

/**
 * Put in a statement, it has Postgres keep the plan. That is for look-ups by key on every request, which take
 * longer to plan than to run, and never for a search: its text varies without end, and its best plan with its values.
 */
export const PREPARED = Prisma.raw(MARK);

/** Empty for a statement that is planned each time. */
export function statementName(sql: string): string {
  return sql.includes(MARK) ? createHash("sha1").update(sql).digest("base64") : "";
}
