// As a server component, it would be rendered and sent along with every page.
"use client";

import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/page-parts";

export default function NotFound(): ReactNode {
  return (
    <EmptyState icon={<i className="icon lucide--search-x" />} heading="h1" title="Nothing to see here">
      <p>This page does not exist, or it is only for its reporter and the maintainers.</p>
      <a href="/issues" className="button text-ink">
        Go to the issues
      </a>
    </EmptyState>
  );
}
