"use server";

import { change } from "@/app/_server/attempt";
import type { Fields, Result } from "@/lib/result";
import { deleteRule, saveRule } from "@/lib/routing/rules";

export async function saveRuleAction(id: number | null, fields: Fields): Promise<Result<number>> {
  return change((viewer) => saveRule(viewer, id, fields));
}

export async function deleteRuleAction(id: number): Promise<Result> {
  return change((viewer) => deleteRule(viewer, id));
}
