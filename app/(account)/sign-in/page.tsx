import type { Metadata } from "next";
import type { ReactNode } from "react";
import { outsideProviders } from "@/app/_server/auth";
import { firstParam, type SearchParams } from "@/app/_server/load-page";
import { AccountCard } from "@/components/accounts/account-card";
import { UsernameField } from "@/components/accounts/account-fields";
import { AccountForm } from "@/components/accounts/account-form";
import { ProviderButton } from "@/components/accounts/provider-button";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { getTrackerState } from "@/lib/accounts/tracker";
import { INVITATION_ONLY } from "@/lib/accounts/users";
import { signInAction } from "../actions";

export const metadata: Metadata = { title: "Sign in" };

const ERRORS = new Map([
  ["not-invited", INVITATION_ONLY],
  ["disabled", "This account is disabled."],
  ["linked-elsewhere", "That account is connected to another user of this tracker."],
]);

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const params = await searchParams;
  const [next, error] = [firstParam(params.next), firstParam(params.error)];
  const { isSetUp, isPublic } = await getTrackerState();
  return (
    <AccountCard title="Sign in to Icebox" about="The tracker for GPU compiler bugs.">
      {!isSetUp && (
        <Notice tone="info">
          This tracker has no admin yet. Open the one-time link that the server printed when it started.
        </Notice>
      )}
      {error && (
        <Notice tone="danger">{ERRORS.get(error) ?? "Signing in did not work. The server's log has the cause."}</Notice>
      )}
      <AccountForm action={signInAction} submit="Sign in">
        <input type="hidden" name="next" value={next ?? ""} />
        <UsernameField />
        <Field label="Password" name="password" type="password" required autoComplete="current-password" />
      </AccountForm>
      {outsideProviders().map((provider) => (
        <ProviderButton key={provider.id} provider={provider} next={next} />
      ))}
      <p className="text-muted">
        {isPublic && (
          <>
            New here?{" "}
            <a href={next ? `/sign-up?${new URLSearchParams({ next })}` : "/sign-up"} className="link">
              Create an account
            </a>
            .{" "}
          </>
        )}
        If you are locked out, an admin can give you a reset link.
      </p>
    </AccountCard>
  );
}
