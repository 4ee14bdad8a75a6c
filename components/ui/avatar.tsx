import type { CSSProperties, ReactNode } from "react";
import { splitLogin } from "@/lib/accounts/split-login";

export function Avatar({ login }: { login: string }): ReactNode {
  const hue = [...login].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
  const initial = splitLogin(login).name.split(/[._-]/).at(-1)?.[0];
  return (
    <span aria-hidden className="avatar" style={{ "--hue": hue } as CSSProperties}>
      {initial}
    </span>
  );
}
