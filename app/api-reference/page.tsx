import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OperationRow } from "@/components/api/operation-row";
import { PageHeading, Section } from "@/components/ui/page-parts";
import { OPERATIONS } from "@/lib/api/operations";

export const metadata: Metadata = { title: "API reference" };

export default function ApiReferencePage(): ReactNode {
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeading title="API reference">
        <a href="/api/v1/openapi.json" className="button">
          OpenAPI document
        </a>
      </PageHeading>
      <p className="mb-6 max-w-3xl text-muted">
        Calls are under <code className="font-mono text-xs">/api/v1</code> and speak JSON. Send a token from{" "}
        <a href="/settings" className="link underline">
          your settings
        </a>{" "}
        as <code className="font-mono text-xs">Authorization: Bearer TOKEN</code>. An error is{" "}
        <code className="font-mono text-xs">{"{error: {code, message}}"}</code>, and what you may not see is a 404.
      </p>
      {Object.entries(OPERATIONS).map(([subject, operations]) => (
        <Section key={subject} title={subject}>
          <div className="card divide-y">
            {Object.entries(operations).map(([call, operation]) => (
              <OperationRow key={call} call={call} operation={operation} />
            ))}
          </div>
        </Section>
      ))}
    </div>
  );
}
