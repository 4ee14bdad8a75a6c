"use server";

import { attempt, change } from "@/app/_server/attempt";
import { markNotDuplicate } from "@/lib/duplicates/not-duplicates";
import { deleteEvent } from "@/lib/moderation/delete-event";
import { deleteIssue } from "@/lib/moderation/delete-issue";
import { deleteRevision } from "@/lib/moderation/delete-revision";
import { setCommentHidden } from "@/lib/moderation/hide-comment";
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

export async function setCommentHiddenAction(number: number, id: number, hidden: boolean): Promise<Result> {
  return change((viewer) => setCommentHidden(viewer, number, id, hidden));
}

export async function deleteRevisionAction(number: number, id: number): Promise<Result> {
  return change((viewer) => deleteRevision(viewer, number, id));
}

export async function deleteEventAction(number: number, id: number): Promise<Result> {
  return change((viewer) => deleteEvent(viewer, number, id));
}

export async function deleteIssueAction(number: number): Promise<Result> {
  return attempt((viewer) => deleteIssue(viewer, number));
}
