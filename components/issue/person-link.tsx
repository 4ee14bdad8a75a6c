import type { ReactNode } from "react";

export function PersonLink({ login }: { login: string }): ReactNode {
  return (
    <a href={`/issues?q=author%3A${encodeURIComponent(login)}`} className="font-medium text-ink hover:text-accent">
      {login}
    </a>
  );
}
