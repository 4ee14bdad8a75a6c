import type { ReactNode } from "react";
import { CopyableText } from "@/components/ui/copy-button";
import type { ChecklistItem } from "@/lib/analysis/checklist";

export function Checklist({ items }: { items: ChecklistItem[] }): ReactNode {
  return (
    <section aria-labelledby="checklist" className="card">
      <h2 id="checklist" className="card-head font-semibold">
        What a maintainer will ask for
      </h2>
      <ul className="flex flex-col gap-2.5 p-4">
        {items.map(({ id, label, done, advice, command }) => (
          <li key={id} className="flex gap-2">
            {done ? (
              <i className="icon lucide--circle-check mt-0.5 text-success" />
            ) : (
              <i className="icon lucide--circle mt-0.5 text-muted" />
            )}
            <div className="flex min-w-0 flex-1 flex-col gap-1">
              <p className={done ? "text-muted" : "font-medium"}>
                {label}
                <span className="sr-only">{done ? ": given" : ": missing"}</span>
              </p>
              {advice && <p className="wrap-anywhere text-muted">{advice}</p>}
              {command && <CopyableText text={command} name={`Copy: ${command}`} />}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
