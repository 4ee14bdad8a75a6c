"use server";

import { cookies } from "next/headers";
import { CredentialsSignin } from "next-auth";
import { attempt, withoutLimit } from "@/app/_server/attempt";
import { INVITATION_COOKIE, outsideProviders, signIn, signOut, unwrapAuthError } from "@/app/_server/auth";
import { localAddress } from "@/app/_server/local-address";
import { clientAddress, isHttps } from "@/app/_server/viewer";
import type { Actor } from "@/lib/accounts/actor";
import { acceptInvitation, resetPassword, setUpTracker } from "@/lib/accounts/links";
import { signUp } from "@/lib/accounts/users";
import { Refusal } from "@/lib/errors";
import { forgetGuesses } from "@/lib/rate-limits/limit-guesses";
import type { RateName } from "@/lib/rate-limits/rates";
import type { Fields, Result } from "@/lib/result";

async function signInWithPassword({ login, password, next }: Partial<Fields>): Promise<string> {
  try {
    await signIn("credentials", { login, password, redirect: false });
  } catch (error) {
    if (error instanceof CredentialsSignin) throw new Refusal("invalid", "The username or the password is wrong.");
    throw unwrapAuthError(error);
  }
  return localAddress(next);
}

/** Whoever has just chosen a password need not type it again. */
function thenSignIn(fields: Fields, act: () => Promise<Actor>, rate?: RateName): Promise<Result<string>> {
  return attempt(async () => {
    const { login } = await act();
    await forgetGuesses(await clientAddress(), login);
    return signInWithPassword({ ...fields, login });
  }, rate);
}

export async function signInAction(fields: Fields): Promise<Result<string>> {
  return withoutLimit(() => signInWithPassword(fields));
}

export async function signUpAction(fields: Fields): Promise<Result<string>> {
  return thenSignIn(fields, () => signUp(fields), "sign-up");
}

export async function setUpAction(secret: string, fields: Fields): Promise<Result<string>> {
  return thenSignIn(fields, () => setUpTracker(secret, fields, fields.visibility === "public"));
}

export async function acceptInvitationAction(secret: string, fields: Fields): Promise<Result<string>> {
  return thenSignIn(fields, () => acceptInvitation(secret, fields));
}

export async function resetPasswordAction(secret: string, fields: Fields): Promise<Result<string>> {
  return thenSignIn(fields, () => resetPassword(secret, fields.password));
}

/** Answers with the provider's address. */
export async function startOutsideSignIn(
  provider: string,
  { next, invitation }: { next?: string; invitation?: string },
): Promise<Result<string>> {
  return withoutLimit(async () => {
    if (!outsideProviders().some(({ id }) => id === provider))
      throw new Refusal("invalid", "That provider is not set up.");
    const maxAge = invitation ? 15 * 60 : 0;
    (await cookies()).set(INVITATION_COOKIE, invitation ?? "", {
      httpOnly: true,
      sameSite: "lax",
      secure: isHttps(),
      maxAge,
    });
    return signIn(provider, { redirect: false, redirectTo: localAddress(next) });
  });
}

export async function signOutAction(): Promise<Result> {
  return withoutLimit(async () => {
    await signOut({ redirect: false });
  });
}
