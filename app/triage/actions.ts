"use server";

import { change } from "@/app/_server/attempt";
import type { Result } from "@/lib/result";
import { type BulkOutcome, bulkEdit } from "@/lib/triage/bulk-edit";
import { askReporter } from "@/lib/triage/triage-inbox";

export async function askReporterAction(number: number, comment: object): Promise<Result> {
  return change((viewer) => askReporter(viewer, number, comment));
}

export async function bulkEditAction(input: object): Promise<Result<BulkOutcome>> {
  return change((viewer) => bulkEdit(viewer, input));
}
