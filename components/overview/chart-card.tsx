import type { ReactNode } from "react";

interface Props {
  title: string;
  /** A legend or a link, beside the title. */
  aside?: ReactNode;
  /** Shown in place of a chart that has nothing to draw. */
  empty: string | false;
  children: ReactNode;
}

export function ChartCard({ title, aside, empty, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="card min-w-0">
      <div className="card-head justify-between">
        <h2 className="font-semibold">{title}</h2>
        {aside}
      </div>
      {empty ? <p className="p-4 text-muted">{empty}</p> : children}
    </section>
  );
}
