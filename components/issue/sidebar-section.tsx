import type { ReactNode } from "react";

export function SidebarSection({
  title,
  control,
  children,
}: {
  title: string;
  control?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-1 py-3 first:pt-0">
      <div className="-mr-2 flex h-7 items-center justify-between">
        <h2 className="font-medium text-muted text-xs">{title}</h2>
        {control}
      </div>
      {children}
    </section>
  );
}
