import type { ReactNode } from "react";
import { Section } from "@/components/ui/page-parts";
import type { Family } from "@/lib/overview/get-targets";
import { searchUrl } from "@/lib/search/edit-query";

export function FamilySection({ family: { name, targets } }: { family: Family }): ReactNode {
  return (
    <Section title={name}>
      <ul className="card divide-y">
        {targets.map(({ name: id, count, query, products }) => (
          <li key={id} className="flex items-center gap-3 px-4 py-1.5 leading-6">
            <a
              href={`/targets/${id}`}
              className="min-w-16 sm:min-w-32 shrink-0 font-mono text-[13px] text-accent hover:underline"
            >
              {id}
            </a>
            <span title={products.join(", ")} className="flex-1 truncate text-muted text-xs">
              {products.join(", ")}
            </span>
            {count > 0 && (
              <a href={searchUrl(query)} className="shrink-0 font-medium tabular-nums hover:text-accent">
                {`${count.toLocaleString("en")} open`}
              </a>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
