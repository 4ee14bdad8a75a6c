import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountCard, DeadLink } from "@/components/accounts/account-card";
import { NewPasswordField } from "@/components/accounts/account-fields";
import { AccountForm } from "@/components/accounts/account-form";
import { findLink } from "@/lib/accounts/links";
import { resetPasswordAction } from "../../actions";

export const metadata: Metadata = { title: "Choose a password" };

export default async function ResetPasswordPage({
  params,
}: {
  params: Promise<{ secret: string }>;
}): Promise<ReactNode> {
  const { secret } = await params;
  const link = await findLink("reset", secret);
  if (!link?.user) return <DeadLink>Ask an admin for a new one.</DeadLink>;
  return (
    <AccountCard
      title={`Choose a password for ${link.user.login}`}
      about="This also ends the account's sessions, API tokens and connected accounts."
    >
      <AccountForm action={resetPasswordAction.bind(null, secret)} submit="Set password">
        <NewPasswordField />
      </AccountForm>
    </AccountCard>
  );
}
