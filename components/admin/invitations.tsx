import type { ReactNode } from "react";
import { createInvitationAction, revokeInvitationAction } from "@/app/admin/actions";
import { SecretDialog } from "@/components/accounts/secret-dialog";
import { ActionButton } from "@/components/ui/action-button";
import { Choice, Field } from "@/components/ui/field";
import { Time } from "@/components/ui/time";
import { ROLES, type Role } from "@/lib/accounts/actor";
import type { Invitation } from "@/lib/accounts/links";

const RIGHTS: Record<Role, { label: string; hint: string }> = {
  reporter: { label: "Reporter", hint: "Files and comments, and edits, closes and reopens their own issues." },
  maintainer: { label: "Maintainer", hint: "Also triages, and sees confidential issues and private files." },
  admin: { label: "Admin", hint: "Also manages people." },
};

export function Invitations({ invitations }: { invitations: Invitation[] }): ReactNode {
  return (
    <>
      {invitations.length > 0 && (
        <ul className="card divide-y">
          {invitations.map(({ id, note, role, expiresAt }) => (
            <li key={id} className="flex items-center gap-3 px-4 py-2">
              <span className="wrap-anywhere min-w-0 flex-1">
                <span className="font-medium">{note || "Anyone with the link"}</span>{" "}
                <span className="text-muted">
                  · {role} · expires <Time date={expiresAt} />
                </span>
              </span>
              <ActionButton action={revokeInvitationAction.bind(null, id)}>Revoke</ActionButton>
            </li>
          ))}
        </ul>
      )}
      <SecretDialog
        label="Invite someone"
        title="Invite someone"
        className="button self-start"
        submit="Create link"
        action={createInvitationAction}
        advice="Send this link to them. It works once, for a week."
      >
        <Field label="For whom" name="note" hint="Optional: a reminder that only admins see." />
        <fieldset className="flex flex-col gap-2">
          <legend className="mb-2 font-medium">Role</legend>
          {ROLES.map((role) => (
            <Choice
              key={role}
              type="radio"
              name="role"
              value={role}
              defaultChecked={role === "reporter"}
              {...RIGHTS[role]}
            />
          ))}
        </fieldset>
      </SecretDialog>
    </>
  );
}
