"use server";

import { attempt, change } from "@/app/_server/attempt";
import type { Result } from "@/lib/result";
import { deleteRun } from "@/lib/runs/delete-run";
import { cancelReduction, startReduction } from "@/lib/runs/reductions";
import { startRun } from "@/lib/runs/start-run";

export async function startRunAction(number: number, input: object): Promise<Result<number>> {
  return attempt((viewer) => startRun(viewer, number, input));
}

export async function deleteRunAction(id: number): Promise<Result> {
  return attempt((viewer) => deleteRun(viewer, id));
}

export async function startReductionAction(id: number): Promise<Result> {
  return change((viewer) => startReduction(viewer, id));
}

export async function cancelReductionAction(id: number): Promise<Result> {
  return change((viewer) => cancelReduction(viewer, id));
}
