// As a server component, it would be rendered and sent along with every page.
"use client";

import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/page-parts";

export default function Forbidden(): ReactNode {
  return (
    <EmptyState icon={<i className="icon lucide--lock" />} heading="h1" title="Your role does not allow this">
      <p>An admin of this tracker can change your role.</p>
      <a href="/issues" className="button text-ink">
        Go to the issues
      </a>
    </EmptyState>
  );
}
