import { cookies, headers } from "next/headers";
import { userAgentFromString } from "next/server";
import NextAuth, { AuthError, CredentialsSignin, type NextAuthConfig } from "next-auth";
import { decode, encode } from "next-auth/jwt";
import type { Provider } from "next-auth/providers";
import Credentials from "next-auth/providers/credentials";
import GitHub from "next-auth/providers/github";
import { authenticate, createSession, endSession, SESSION_SECONDS } from "@/lib/accounts/credentials";
import { admitOutsideAccount } from "@/lib/accounts/identities";
import { checkPassword } from "@/lib/accounts/users";
import { isRefusal } from "@/lib/explain-error";
import { limitGuesses } from "@/lib/rate-limits/limit-guesses";
import { type Settings, settings } from "@/lib/settings";
import { clientAddress, isHttps, sessionCookieName, sessionViewer } from "./viewer";

/** Carries an invitation across the trip to GitHub or the OIDC provider. */
export const INVITATION_COOKIE = "icebox-invitation";

export interface OutsideProvider {
  id: string;
  name: string;
  /** Identities are kept under it, so that an id at another server never opens the same account. */
  address: string;
}

export function outsideProviders(): OutsideProvider[] {
  const { github, githubUrl, oidc } = settings();
  return [
    ...(github ? [{ id: "github", name: "GitHub", address: githubUrl }] : []),
    ...(oidc ? [{ id: "oidc", name: oidc.name, address: oidc.issuer }] : []),
  ];
}

function gitHubProvider({ url, ...client }: NonNullable<Settings["github"]>): Provider {
  return GitHub({
    ...client,
    enterprise: { baseUrl: url },
    // An account's id and login are public, and need no scope.
    authorization: { params: { scope: "" } },
    // An older Enterprise Server ignores PKCE.
    checks: ["pkce", "state"],
  });
}

function providers(): Provider[] {
  const { github, oidc } = settings();
  const password = Credentials({
    credentials: { login: {}, password: {} },
    async authorize({ login, password }) {
      const user = await limitGuesses(await clientAddress(), String(login), () =>
        checkPassword(String(login), String(password)),
      );
      return user && { id: String(user.id) };
    },
  });
  return [
    password,
    ...(github ? [gitHubProvider(github)] : []),
    // Without `idToken: false` only the ID token is read, and a provider may give names at its UserInfo endpoint alone.
    ...(oidc
      ? [{ id: "oidc", type: "oidc", checks: ["pkce", "state"], idToken: false, ...oidc } satisfies Provider]
      : []),
  ];
}

async function deviceName(): Promise<string> {
  const { browser, os } = userAgentFromString((await headers()).get("user-agent") ?? undefined);
  return [browser.name ?? "A browser", os.name].filter(Boolean).join(" on ");
}

/** next-auth wraps what a callback throws. */
export function unwrapAuthError(error: unknown): unknown {
  return (error instanceof AuthError && error.cause?.err) || error;
}

function config(): NextAuthConfig {
  const cookie = sessionCookieName();
  return {
    providers: providers(),
    pages: { signIn: "/sign-in", error: "/sign-in" },
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    cookies: {
      sessionToken: { name: cookie, options: { httpOnly: true, sameSite: "lax", path: "/", secure: isHttps() } },
    },
    // The session cookie is the bare secret of a row, which can be revoked. The OAuth cookies stay encrypted.
    jwt: {
      encode: (params) => (params.salt === cookie ? String(params.token?.secret) : encode(params)),
      decode: (params) => (params.salt === cookie ? { secret: params.token } : decode(params)),
    },
    callbacks: {
      async signIn({ user, account, profile }) {
        if (!account || account.type === "credentials") return true;
        const name = String(profile?.login ?? profile?.preferred_username ?? profile?.name ?? "").replace(/@.*/, "");
        const provider = outsideProviders().find(({ id }) => id === account.provider);
        if (!provider) return false;
        const admission = await admitOutsideAccount(
          { provider: provider.address, accountId: account.providerAccountId, name },
          { viewer: await sessionViewer(), invitation: (await cookies()).get(INVITATION_COOKIE)?.value ?? null },
        );
        if ("refused" in admission) return `/sign-in?error=${admission.refused}`;
        // Without an adapter, next-auth hands this same object to the jwt callback.
        user.id = String(admission.userId);
        return true;
      },
      async jwt({ token, user }) {
        if (user) return { secret: await createSession(Number(user.id), await deviceName()) };
        return (await authenticate("session", String(token.secret))) && token;
      },
    },
    events: {
      async signOut(message) {
        if ("token" in message) await endSession(String(message.token?.secret));
      },
    },
    logger: {
      error(error) {
        // A wrong password is the user's news, not the operator's.
        if (!(error instanceof CredentialsSignin || isRefusal(unwrapAuthError(error)))) console.error(error);
      },
    },
  };
}

export const { handlers, signIn, signOut } = NextAuth(config);
