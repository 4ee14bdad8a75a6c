import type { ReactNode } from "react";

export function AccountCard({
  title,
  about,
  children,
}: {
  title: string;
  about?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto flex max-w-sm flex-col gap-5 py-6 sm:py-14">
      <div>
        <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
        {about && <p className="mt-1 text-muted">{about}</p>}
      </div>
      {children}
    </div>
  );
}

export function DeadLink({ children }: { children: ReactNode }): ReactNode {
  return (
    <AccountCard title="This link has been used or has expired" about={children}>
      <a href="/sign-in" className="button">
        Go to sign-in
      </a>
    </AccountCard>
  );
}
