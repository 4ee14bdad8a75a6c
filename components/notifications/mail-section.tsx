"use client";

import type { ReactNode } from "react";
import { removeAddressAction, requestAddressAction } from "@/app/notifications/actions";
import { ActionButton } from "@/components/ui/action-button";
import { FormButton } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-parts";
import type { MailSettings } from "@/lib/notifications/mail/address";

export function MailSection({ canSend, confirmed, awaited }: MailSettings): ReactNode {
  return (
    <Section title="Mail" about="Where your notifications are sent. Nobody else sees this address.">
      {!canSend && <p className="text-muted">This tracker sends no mail. Your notifications are behind the bell.</p>}
      {canSend && confirmed && (
        <p className="wrap-anywhere">
          Mail goes to <b className="font-medium">{confirmed}</b>.
        </p>
      )}
      {awaited && <Notice tone="info">Open the link that was sent to {awaited} to confirm it.</Notice>}
      <div className="flex flex-wrap gap-2">
        {canSend && (
          <FormButton
            label={confirmed || awaited ? "Change address" : "Add address"}
            title="Your mail address"
            className="button"
            submit="Send link"
            action={requestAddressAction}
          >
            <Field
              label="Address"
              name="address"
              type="email"
              required
              autoComplete="email"
              defaultValue={awaited ?? ""}
              hint="It gets a link to confirm it, and nothing else until you have."
            />
          </FormButton>
        )}
        {(confirmed || awaited) && (
          <ActionButton className="button" action={() => removeAddressAction()}>
            Remove address
          </ActionButton>
        )}
      </div>
    </Section>
  );
}
