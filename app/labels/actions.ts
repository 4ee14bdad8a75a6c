"use server";

import { change } from "@/app/_server/attempt";
import { deleteLabel, saveLabel } from "@/lib/labels/labels";
import type { Fields, Result } from "@/lib/result";

export async function saveLabelAction(id: number | null, fields: Fields): Promise<Result<number>> {
  return change((viewer) => saveLabel(viewer, id, fields));
}

export async function deleteLabelAction(id: number): Promise<Result> {
  return change((viewer) => deleteLabel(viewer, id));
}
