import { z } from "zod";
import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { refuseDuplicate } from "@/lib/db/violations";
import { Refusal } from "@/lib/errors";
import { visibleIssues } from "@/lib/issues/visibility";
import { LIMITS } from "@/lib/limits";
import { idSchema, parseInput } from "@/lib/parse-input";
import { filledLine, line } from "@/lib/text/schemas";

export const milestoneNameSchema = filledLine("The milestone's name", LIMITS.milestoneNameLength);

export const milestoneSchema = z.object({
  name: milestoneNameSchema,
  description: line("The description", 200).default(""),
});

export interface Milestone extends z.output<typeof milestoneSchema> {
  id: number;
  open: number;
  closed: number;
}

export async function listMilestones(viewer: Viewer): Promise<Milestone[]> {
  await requireReader(viewer);
  return db().$queryRaw<Milestone[]>(Prisma.sql`
    SELECT m.id, m.name, m.description,
      count(*) FILTER (WHERE i.state = 'open')::int AS open, count(*) FILTER (WHERE i.state = 'closed')::int AS closed
    FROM milestones m LEFT JOIN issues i ON i.milestone_id = m.id AND ${visibleIssues(viewer)}
    GROUP BY m.id ORDER BY m.id DESC`);
}

/** Creates the milestone, or with an id changes it. Returns its id. */
export async function saveMilestone(viewer: Viewer, id: number | null, input: unknown): Promise<number> {
  requireMaintainer(viewer, "manage milestones");
  const milestone = parseInput(milestoneSchema, input);
  const data = { ...milestone, key: milestone.name.toLowerCase() };
  const saving =
    id === null
      ? db().milestone.createManyAndReturn({ data })
      : db().milestone.updateManyAndReturn({ where: { id: parseInput(idSchema, id) }, data });
  const [saved] = await saving.catch(refuseDuplicate(`There is a milestone "${milestone.name}" already.`));
  if (!saved) throw new Refusal("not-found", "This milestone has been deleted.");
  return saved.id;
}

export async function deleteMilestone(viewer: Viewer, id: number): Promise<void> {
  requireMaintainer(viewer, "manage milestones");
  await db().milestone.deleteMany({ where: { id: parseInput(idSchema, id) } });
}

export async function findOrCreateMilestone(tx: Transaction, name: string): Promise<{ id: number; name: string }> {
  const key = name.toLowerCase();
  await tx.milestone.createMany({ data: { name, key }, skipDuplicates: true });
  return tx.milestone.findUniqueOrThrow({ where: { key } });
}
