import type { ReactNode } from "react";
import { splitLogin } from "@/lib/accounts/split-login";

export function PersonLink({ login }: { login: string }): ReactNode {
  const { name, host } = splitLogin(login);
  return (
    <a href={`/issues?q=author%3A${encodeURIComponent(login)}`} className="person">
      {name}
      {host && <i role="img" title={`Imported from ${host}`} className="icon lucide--import" />}
    </a>
  );
}
