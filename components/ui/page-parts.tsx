import type { ReactNode } from "react";

export function PageHeading({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="mb-4 flex min-h-8 flex-wrap items-center justify-between gap-3">
      <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
      {children}
    </div>
  );
}

export function Section({
  title,
  about,
  children,
}: {
  title: string;
  about?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="grid gap-x-10 gap-y-3 border-t py-6 md:grid-cols-[15rem_minmax(0,1fr)]">
      <div>
        <h2 className="font-semibold">{title}</h2>
        {about && <p className="mt-1 text-muted">{about}</p>}
      </div>
      <div className="flex min-w-0 flex-col gap-3">{children}</div>
    </section>
  );
}

interface EmptyStateProps {
  icon: ReactNode;
  title: string;
  /** A page that is nothing but this needs it as its first heading. */
  heading?: "h1" | "h2";
  children: ReactNode;
}

export function EmptyState({ icon, title, heading: Heading = "h2", children }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-3 px-4 py-16 text-center text-muted">
      <span className="grid size-10 place-items-center rounded-full bg-accent-soft text-accent">{icon}</span>
      <Heading className="font-semibold text-base text-ink">{title}</Heading>
      {children}
    </div>
  );
}
