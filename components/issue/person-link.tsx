import type { ReactNode } from "react";
import { splitLogin } from "@/lib/accounts/split-login";

export function PersonLink({ login }: { login: string }): ReactNode {
  const { name, host } = splitLogin(login);
  return (
    <a href={`/issues?q=author%3A${encodeURIComponent(login)}`} className="font-medium text-ink hover:text-accent">
      {name}
      {host && (
        <span title={`Imported from ${host}`}>
          {" "}
          <i role="img" aria-label={`on ${host}`} className="icon lucide--import inline-block size-3! text-muted" />
        </span>
      )}
    </a>
  );
}
