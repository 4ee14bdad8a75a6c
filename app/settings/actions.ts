"use server";

import { change } from "@/app/_server/attempt";
import { clientAddress, sessionSecret } from "@/app/_server/viewer";
import { createToken, revokeCredential } from "@/lib/accounts/credentials";
import { changePassword } from "@/lib/accounts/own-account";
import { limitGuesses } from "@/lib/rate-limits/limit-guesses";
import type { Fields, Result } from "@/lib/result";

export async function changePasswordAction({ current = "", password = "" }: Fields): Promise<Result> {
  return change(async (viewer) => {
    const input = { current, next: password, session: await sessionSecret() };
    await limitGuesses(await clientAddress(), viewer?.login ?? "", () =>
      changePassword(viewer, input).then(() => true),
    );
  });
}

export async function createTokenAction({ name, access, days }: Fields): Promise<Result<string>> {
  const limits = { readOnly: access === "read-only", expiresInDays: days ? Number(days) : null };
  return change((viewer) => createToken(viewer, name, limits));
}

export async function revokeCredentialAction(id: number): Promise<Result> {
  return change((viewer) => revokeCredential(viewer, id));
}
