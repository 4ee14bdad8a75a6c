import type { Transaction } from "./client";
import { Prisma } from "./generated/client";
import { PREPARED } from "./prepared";

/** An INSERT with no WITH or RETURNING of its own. */
export type Write = Prisma.Sql;

/** Runs the writes in their order as one statement. None sees another's rows, but foreign keys are checked at the end. */
export async function writeTogether(tx: Transaction, writes: Write[]): Promise<void> {
  if (writes.length === 0) return;
  const named = writes.map((write, index) => Prisma.sql`${Prisma.raw(`w${index}`)} AS (${write} RETURNING 1)`);
  // Unread, they would run in any order, and two writers could then wait for each other's keys.
  const inOrder = Prisma.raw(writes.map((_, index) => `(SELECT count(*) FROM w${index})`).join());
  await tx.$executeRaw`${PREPARED} WITH ${Prisma.join(named)} SELECT ${inOrder}`;
}
