"use server";

import { change } from "@/app/_server/attempt";
import { markNotDuplicate } from "@/lib/duplicates/not-duplicates";
import type { Result } from "@/lib/result";
import { addSighting, updateSighting } from "@/lib/sightings/change-sightings";

export async function addSightingAction(number: number, input: object): Promise<Result> {
  return change((viewer) => addSighting(viewer, number, input));
}

export async function dismissSightingAction(number: number, id: number, dismissed: boolean): Promise<Result> {
  return change((viewer) => updateSighting(viewer, number, id, { dismissed }));
}

export async function markNotDuplicateAction(number: number, other: number): Promise<Result> {
  return change((viewer) => markNotDuplicate(viewer, number, other));
}
