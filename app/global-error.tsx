"use client";

import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/page-parts";
import "./styles/global.css";

/** The only error page, since the layout needs the database just as the pages do. */
export default function GlobalError(): ReactNode {
  return (
    <html lang="en">
      <body className="font-[system-ui]">
        <title>Icebox</title>
        <main>
          <EmptyState
            icon={<i className="icon lucide--server-crash" />}
            heading="h1"
            title="This page could not be shown"
          >
            <p>
              The server may be unable to reach its database; its log has the cause. Your drafts are kept in this
              browser.
            </p>
            <button type="button" className="button text-ink" onClick={() => location.reload()}>
              Try again
            </button>
          </EmptyState>
        </main>
      </body>
    </html>
  );
}
