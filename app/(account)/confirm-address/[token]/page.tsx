import type { Metadata } from "next";
import type { ReactNode } from "react";
import { confirmAddressAction } from "@/app/notifications/actions";
import { AccountCard, DeadLink } from "@/components/accounts/account-card";
import { OneStepForm } from "@/components/notifications/one-step-form";
import { findConfirmation } from "@/lib/notifications/mail/address";

export const metadata: Metadata = { title: "Confirm your address" };

export default async function ConfirmAddressPage({
  params,
}: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  const { token } = await params;
  const request = await findConfirmation(token);
  if (!request) return <DeadLink>Ask for a new one in your settings.</DeadLink>;
  return (
    <AccountCard
      title="Confirm your address"
      about={`The notifications of ${request.login} will go to the address that received this link.`}
    >
      <OneStepForm
        action={confirmAddressAction.bind(null, token)}
        submit="Confirm address"
        done="Your address is confirmed."
      />
    </AccountCard>
  );
}
