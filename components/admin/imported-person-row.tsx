"use client";

import type { ReactNode } from "react";
import { linkImportedPersonAction } from "@/app/admin/actions";
import { PersonLink } from "@/components/issue/person-link";
import { Avatar } from "@/components/ui/avatar";
import { FormButton } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import type { ImportedPerson } from "@/lib/accounts/imported-people";

export function ImportedPersonRow({ person: { id, login, linkedTo } }: { person: ImportedPerson }): ReactNode {
  return (
    <li aria-label={login} className="flex min-h-12 items-center gap-3 px-4 py-2">
      <Avatar login={login} />
      <span className="wrap-anywhere flex-1">
        <PersonLink login={login} />
      </span>
      {linkedTo ? (
        <span className="text-muted">
          Linked to <PersonLink login={linkedTo.login} />
        </span>
      ) : (
        <FormButton
          label="Link to an account"
          title={`Link ${login} to an account`}
          submit="Link"
          action={({ account = "" }) => linkImportedPersonAction(id, account)}
        >
          <Field
            label="Username"
            name="account"
            required
            hint="The account becomes the author of all they wrote, and can read their confidential issues. This cannot be undone."
          />
        </FormButton>
      )}
    </li>
  );
}
