import type { Metadata } from "next";
import type { ReactNode } from "react";
import { outsideProviders } from "@/app/_server/auth";
import { firstParam, type SearchParams } from "@/app/_server/load-page";
import { AccountCard } from "@/components/accounts/account-card";
import { NewPasswordField, UsernameField } from "@/components/accounts/account-fields";
import { AccountForm } from "@/components/accounts/account-form";
import { ProviderButton } from "@/components/accounts/provider-button";
import { getTrackerState } from "@/lib/accounts/tracker";
import { INVITATION_ONLY } from "@/lib/accounts/users";
import { signUpAction } from "../actions";

export const metadata: Metadata = { title: "Create an account" };

export default async function SignUpPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const next = firstParam((await searchParams).next);
  if (!(await getTrackerState()).isPublic) return <AccountCard title="By invitation only" about={INVITATION_ONLY} />;
  return (
    <AccountCard title="Create an account" about="To file issues and to comment.">
      <AccountForm action={signUpAction} submit="Create account">
        <input type="hidden" name="next" value={next ?? ""} />
        <UsernameField />
        <NewPasswordField />
      </AccountForm>
      {outsideProviders().map((provider) => (
        <ProviderButton key={provider.id} provider={provider} next={next} />
      ))}
    </AccountCard>
  );
}
