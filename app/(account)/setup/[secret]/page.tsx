import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountCard, DeadLink } from "@/components/accounts/account-card";
import { NewPasswordField, UsernameField, VisibilityChoice } from "@/components/accounts/account-fields";
import { AccountForm } from "@/components/accounts/account-form";
import { findLink } from "@/lib/accounts/links";
import { setUpAction } from "../../actions";

export const metadata: Metadata = { title: "Set up" };

export default async function SetUpPage({ params }: { params: Promise<{ secret: string }> }): Promise<ReactNode> {
  const { secret } = await params;
  if (!(await findLink("setup", secret))) {
    return <DeadLink>Until the tracker has an admin, the server prints a new one each time it starts.</DeadLink>;
  }
  return (
    <AccountCard title="Set up Icebox" about="Create the admin account. You can invite the others afterwards.">
      <AccountForm action={setUpAction.bind(null, secret)} submit="Create admin account">
        <UsernameField />
        <NewPasswordField />
        <VisibilityChoice isPublic={false} />
      </AccountForm>
    </AccountCard>
  );
}
