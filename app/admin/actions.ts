"use server";

import { attempt, change } from "@/app/_server/attempt";
import { linkImportedPerson } from "@/lib/accounts/imported-people";
import { createInvitation, revokeInvitation } from "@/lib/accounts/links";
import { createResetLink, type PersonChange, revokeAccess, updatePerson } from "@/lib/accounts/people";
import { setTrackerPublic } from "@/lib/accounts/tracker";
import type { Fields, Result } from "@/lib/result";

export async function setVisibilityAction({ visibility }: Fields): Promise<Result> {
  return change((viewer) => setTrackerPublic(viewer, visibility === "public"));
}

export async function createInvitationAction(fields: Fields): Promise<Result<string>> {
  return change((viewer) => createInvitation(viewer, fields));
}

export async function revokeInvitationAction(id: number): Promise<Result> {
  return change((viewer) => revokeInvitation(viewer, id));
}

export async function updatePersonAction(id: number, input: PersonChange): Promise<Result> {
  return change((viewer) => updatePerson(viewer, id, input));
}

export async function createResetLinkAction(id: number): Promise<Result<string>> {
  return attempt((viewer) => createResetLink(viewer, id));
}

export async function revokeAccessAction(id: number): Promise<Result> {
  return change((viewer) => revokeAccess(viewer, id));
}

export async function linkImportedPersonAction(id: number, login: string): Promise<Result> {
  return change((viewer) => linkImportedPerson(viewer, id, login));
}
