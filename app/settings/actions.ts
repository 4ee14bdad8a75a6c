"use server";

import { change } from "@/app/_server/attempt";
import { sessionSecret } from "@/app/_server/viewer";
import { createToken, revokeCredential } from "@/lib/accounts/credentials";
import { changePassword } from "@/lib/accounts/own-account";
import type { Fields, Result } from "@/lib/result";

export async function changePasswordAction({ current = "", password = "" }: Fields): Promise<Result> {
  return change(async (viewer) => changePassword(viewer, { current, next: password, session: await sessionSecret() }));
}

export async function createTokenAction({ name }: Fields): Promise<Result<string>> {
  return change((viewer) => createToken(viewer, name));
}

export async function revokeCredentialAction(id: number): Promise<Result> {
  return change((viewer) => revokeCredential(viewer, id));
}
