"use server";

import { change } from "@/app/_server/attempt";
import { deleteMilestone, saveMilestone } from "@/lib/milestones/milestones";
import type { Fields, Result } from "@/lib/result";

export async function saveMilestoneAction(id: number | null, fields: Fields): Promise<Result<number>> {
  return change((viewer) => saveMilestone(viewer, id, fields));
}

export async function deleteMilestoneAction(id: number): Promise<Result> {
  return change((viewer) => deleteMilestone(viewer, id));
}
