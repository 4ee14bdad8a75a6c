"use client";

import { type ReactNode, useEffect, useState } from "react";
import { EmptyState } from "@/components/ui/page-parts";
import "./styles/global.css";

/** Next tells the browser nothing of an error, but the health check names an outage. */
async function askForCause(): Promise<string> {
  const response = await fetch("/api/v1/health");
  return response.ok
    ? "Something went wrong. The server's log may have the details."
    : (await response.json()).error.message;
}

/** The only error page, since the layout needs the database just as the pages do. */
export default function GlobalError(): ReactNode {
  const [cause, setCause] = useState("");
  useEffect(() => {
    askForCause().then(setCause, () => setCause("The server does not answer."));
  }, []);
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
            <p role="alert">{cause}</p>
            <p>Your drafts are kept in this browser.</p>
            <button type="button" className="button text-ink" onClick={() => location.reload()}>
              Try again
            </button>
          </EmptyState>
        </main>
      </body>
    </html>
  );
}
