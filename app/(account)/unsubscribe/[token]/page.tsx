import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadPage } from "@/app/_server/load-page";
import { unsubscribeAction } from "@/app/notifications/actions";
import { AccountCard } from "@/components/accounts/account-card";
import { OneStepForm } from "@/components/notifications/one-step-form";
import { readUnsubscribeToken } from "@/lib/notifications/mail/unsubscribe";

export const metadata: Metadata = { title: "Unsubscribe" };

/** Opening it changes nothing, since mail scanners open every link. A mail may be forwarded, so it shows no title. */
export default async function UnsubscribePage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  const { token } = await params;
  const { issueNumber } = await loadPage(() => readUnsubscribeToken(token));
  return (
    <AccountCard
      title="Unsubscribe"
      about="Stop hearing of this issue, or keep all notifications in the tracker's inbox only."
    >
      <OneStepForm
        action={unsubscribeAction.bind(null, token, "issue")}
        submit={`Unfollow issue #${issueNumber}`}
        done={`You will hear of issue #${issueNumber} only if someone mentions you.`}
      />
      <OneStepForm
        quiet
        action={unsubscribeAction.bind(null, token, "all-mail")}
        submit="Stop all mail"
        done="Your address is removed. You can add it again in your settings."
      />
    </AccountCard>
  );
}
