import type { Metadata } from "next";
import type { ReactNode } from "react";
import { outsideProviders } from "@/app/_server/auth";
import { loadPage } from "@/app/_server/load-page";
import { sessionSecret } from "@/app/_server/viewer";
import { NewPasswordField } from "@/components/accounts/account-fields";
import { CredentialList } from "@/components/accounts/credential-list";
import { ProviderButton } from "@/components/accounts/provider-button";
import { SavingForm } from "@/components/accounts/saving-form";
import { SecretDialog } from "@/components/accounts/secret-dialog";
import { MailSection } from "@/components/notifications/mail-section";
import { Choice, Field } from "@/components/ui/field";
import { PageHeading, Section } from "@/components/ui/page-parts";
import { listCredentials } from "@/lib/accounts/credentials";
import { getSignInMethods } from "@/lib/accounts/own-account";
import { getMailSettings } from "@/lib/notifications/mail/address";
import { changePasswordAction, createTokenAction } from "./actions";

export const metadata: Metadata = { title: "Your settings" };

export default async function SettingsPage(): Promise<ReactNode> {
  const session = await sessionSecret();
  const [credentials, methods, mail] = await loadPage((viewer) =>
    Promise.all([listCredentials(viewer, session), getSignInMethods(viewer), getMailSettings(viewer)]),
  );
  const providers = outsideProviders();
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeading title="Your settings" />
      <MailSection {...mail} />
      <Section
        title="API tokens"
        about={
          <>
            For scripts and the command line. The{" "}
            <a href="/api-reference" className="link underline">
              API reference
            </a>{" "}
            lists the calls.
          </>
        }
      >
        <CredentialList credentials={credentials.filter(({ kind }) => kind === "token")} />
        <SecretDialog
          label="New token"
          title="New API token"
          className="button self-start"
          submit="Create token"
          action={createTokenAction}
          advice="Send it in the header Authorization: Bearer TOKEN."
        >
          <Field label="Name" name="name" required placeholder="Nightly builds" />
          <fieldset className="flex flex-col gap-2">
            <legend className="mb-2 font-medium">Access</legend>
            <Choice
              type="radio"
              name="access"
              value="full"
              label="Full"
              hint="It can do all that you can."
              defaultChecked
            />
            <Choice
              type="radio"
              name="access"
              value="read-only"
              label="Read-only"
              hint="It can read, search and analyse."
            />
          </fieldset>
          <Field
            label="Expires in days"
            name="days"
            type="number"
            min={1}
            defaultValue={90}
            hint="Leave it empty for a token that lasts until you revoke it."
          />
        </SecretDialog>
      </Section>
      <Section title="Sessions" about="The browsers in which you are signed in.">
        <CredentialList credentials={credentials.filter(({ kind }) => kind === "session")} />
      </Section>
      {providers.length > 0 && (
        <Section title="Connected accounts" about="Other ways to sign in as you.">
          {providers.map((provider) => (
            <div key={provider.id} className="flex flex-col items-start gap-2">
              {methods.providers.includes(provider.address) ? (
                `Connected to ${provider.name}.`
              ) : (
                <ProviderButton provider={provider} verb="Connect" next="/settings" />
              )}
            </div>
          ))}
        </Section>
      )}
      <Section title="Password" about="Changing it signs your other browsers out.">
        <SavingForm action={changePasswordAction} submit="Change password" done="Your password is changed.">
          {methods.hasPassword && (
            <Field label="Current password" name="current" type="password" required autoComplete="current-password" />
          )}
          <NewPasswordField label="New password" />
        </SavingForm>
      </Section>
    </div>
  );
}
