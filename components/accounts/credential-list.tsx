import type { ReactNode } from "react";
import { revokeCredentialAction } from "@/app/settings/actions";
import { ActionButton } from "@/components/ui/action-button";
import { Time } from "@/components/ui/time";
import type { CredentialSummary } from "@/lib/accounts/credentials";

export function CredentialList({ credentials }: { credentials: CredentialSummary[] }): ReactNode {
  if (credentials.length === 0) return null;
  return (
    <ul className="card divide-y">
      {credentials.map(({ id, kind, name, createdAt, readOnly, expiresAt, isCurrent }) => (
        <li key={id} className="flex min-h-11 items-center gap-3 px-4 py-1.5">
          <span className="wrap-anywhere min-w-0 flex-1">
            <span className="font-medium">{name}</span>{" "}
            <span className="text-muted">
              · <Time date={createdAt} />
              {readOnly && " · read-only"}
              {kind === "token" && expiresAt && (
                <>
                  {" "}
                  · expires <Time date={expiresAt} />
                </>
              )}
            </span>
          </span>
          {isCurrent ? (
            <span className="badge text-success">This browser</span>
          ) : (
            <ActionButton action={revokeCredentialAction.bind(null, id)} aria-label={`Revoke ${name}`}>
              Revoke
            </ActionButton>
          )}
        </li>
      ))}
    </ul>
  );
}
