import type { Metadata } from "next";
import type { ReactNode } from "react";
import { outsideProviders } from "@/app/_server/auth";
import { AccountCard, DeadLink } from "@/components/accounts/account-card";
import { NewPasswordField, UsernameField } from "@/components/accounts/account-fields";
import { AccountForm } from "@/components/accounts/account-form";
import { ProviderButton } from "@/components/accounts/provider-button";
import { findLink } from "@/lib/accounts/links";
import { acceptInvitationAction } from "../../actions";

export const metadata: Metadata = { title: "Invitation" };

export default async function InvitationPage({ params }: { params: Promise<{ secret: string }> }): Promise<ReactNode> {
  const { secret } = await params;
  const link = await findLink("invitation", secret);
  if (!link) return <DeadLink>Ask the admin who invited you for a new one.</DeadLink>;
  return (
    <AccountCard title="Join this tracker" about={`You are invited with the role of ${link.role}.`}>
      <AccountForm action={acceptInvitationAction.bind(null, secret)} submit="Create account">
        <UsernameField />
        <NewPasswordField />
      </AccountForm>
      {outsideProviders().map((provider) => (
        <ProviderButton key={provider.id} provider={provider} invitation={secret} />
      ))}
    </AccountCard>
  );
}
