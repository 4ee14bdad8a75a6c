import { z } from "zod";
import { requireMaintainer, type Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { db, type Transaction } from "@/lib/db/client";
import { refuseDuplicate } from "@/lib/db/violations";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { idSchema, parseInput } from "@/lib/parse-input";
import { filledLine, line } from "@/lib/text/schemas";

const DEFAULT_COLOR = "#8b8d98";

export const labelNameSchema = filledLine("The label's name", LIMITS.labelNameLength);

export const labelSchema = z.object({
  name: labelNameSchema,
  color: z
    .string()
    .regex(/^#[\da-f]{6}$/i, "A colour is written like #3e63dd.")
    .default(DEFAULT_COLOR),
  description: line("The description", LIMITS.labelDescriptionLength).default(""),
});

export interface Label extends z.output<typeof labelSchema> {
  id: number;
}
export type LabelBadge = Pick<Label, "name" | "color">;
export type NewLabel = Pick<Label, "name"> & Partial<Pick<Label, "color" | "description">>;

const LABEL_FIELDS = { id: true, name: true, color: true, description: true } as const;

export async function listLabels(viewer: Viewer): Promise<Label[]> {
  await requireReader(viewer);
  return db().label.findMany({ select: LABEL_FIELDS, orderBy: { key: "asc" } });
}

/** Creates the label, or with an id changes it. Returns its id. */
export async function saveLabel(viewer: Viewer, id: number | null, input: unknown): Promise<number> {
  requireMaintainer(viewer, "manage labels");
  const label = parseInput(labelSchema, input);
  const data = { ...label, key: label.name.toLowerCase() };
  const saving =
    id === null
      ? db().label.createManyAndReturn({ data })
      : db().label.updateManyAndReturn({ where: { id: parseInput(idSchema, id) }, data });
  const [saved] = await saving.catch(refuseDuplicate(`There is a label "${label.name}" already.`));
  if (!saved) throw new Refusal("not-found", "This label has been deleted.");
  return saved.id;
}

export async function deleteLabel(viewer: Viewer, id: number): Promise<void> {
  requireMaintainer(viewer, "manage labels");
  await db().label.deleteMany({ where: { id: parseInput(idSchema, id) } });
}

/** Labelling with a new name creates the label, as it does on GitHub. */
export async function findOrCreateLabels(tx: Transaction, labels: NewLabel[]): Promise<Label[]> {
  const data = labels.map((label) => ({
    ...label,
    key: label.name.toLowerCase(),
    color: label.color ?? DEFAULT_COLOR,
  }));
  await tx.label.createMany({ data, skipDuplicates: true });
  return tx.label.findMany({ where: { key: { in: data.map(({ key }) => key) } }, select: LABEL_FIELDS });
}
