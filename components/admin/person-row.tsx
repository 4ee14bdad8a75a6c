"use client";

import { type ReactNode, useOptimistic } from "react";
import { createResetLinkAction, revokeAccessAction, updatePersonAction } from "@/app/admin/actions";
import { SecretDialog } from "@/components/accounts/secret-dialog";
import { ActionButton } from "@/components/ui/action-button";
import { Avatar } from "@/components/ui/avatar";
import { ConfirmButton } from "@/components/ui/dialog";
import { FailureNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { ROLES, type Role } from "@/lib/accounts/actor";
import type { Person } from "@/lib/accounts/people";

export function PersonRow({ person }: { person: Person }): ReactNode {
  const { id, login, disabledAt } = person;
  const { run, failure } = useAction();
  const [role, showRole] = useOptimistic(person.role);

  function setRole(role: Role): void {
    run(() => {
      showRole(role);
      return updatePersonAction(id, { role });
    });
  }

  return (
    <li aria-label={login} className="flex flex-col gap-2 px-4 py-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Avatar login={login} />
        <span className="wrap-anywhere min-w-24 flex-1 font-medium">
          {login} {disabledAt && <span className="badge text-muted">Disabled</span>}
        </span>
        <select
          aria-label={`Role of ${login}`}
          className="input w-32"
          value={role}
          onChange={(event) => setRole(event.target.value as Role)}
        >
          {ROLES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <div className="flex justify-end max-sm:w-full sm:w-76">
          {disabledAt ? (
            <ActionButton action={() => updatePersonAction(id, { disabled: false })}>Enable</ActionButton>
          ) : (
            <>
              <SecretDialog
                label="Reset password"
                title={`Reset the password of ${login}`}
                submit="Create link"
                action={() => createResetLinkAction(id)}
                advice={`Send this link to ${login}. It works once, for a day.`}
              >
                <p className="text-muted">
                  You get a link to pass on. Using it ends their sessions, API tokens and connected accounts.
                </p>
              </SecretDialog>
              <ConfirmButton
                label="Revoke access"
                title={`Revoke the access of ${login}?`}
                submit="Revoke"
                action={() => revokeAccessAction(id)}
              >
                All their sessions and API tokens stop working at once. They can sign in again.
              </ConfirmButton>
              <ConfirmButton
                label="Disable"
                title={`Disable ${login}?`}
                submit="Disable account"
                action={() => updatePersonAction(id, { disabled: true })}
              >
                They are signed out, lose their API tokens and cannot sign in. What they wrote stays.
              </ConfirmButton>
            </>
          )}
        </div>
      </div>
      <FailureNotice failure={failure} />
    </li>
  );
}
