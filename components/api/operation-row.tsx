import type { ReactNode } from "react";
import type { z } from "zod";
import { jsonSchemaOf } from "@/lib/api/openapi";
import type { Operation } from "@/lib/api/operations";
import { outlineSchema } from "@/lib/api/outline-schema";

function Shape({ title, schema }: { title: string; schema: z.ZodType }): ReactNode {
  return (
    <div>
      <h3 className="mb-1 font-medium text-xs">{title}</h3>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-subtle p-3 font-mono text-xs leading-5">
        {outlineSchema(jsonSchemaOf(schema))}
      </pre>
    </div>
  );
}

export function OperationRow({ call, operation }: { call: string; operation: Operation }): ReactNode {
  const { summary, query, body, answer, statuses = [200], takesKey, alsoTakes, alsoGives } = operation;
  const [method, address] = call.split(" ");
  return (
    <details className="px-4 py-2.5">
      <summary>
        <code className="wrap-anywhere font-mono text-xs">
          <b className="font-semibold text-accent">{method}</b> {address}
        </code>
        <span className="mt-0.5 block text-muted">{summary}</span>
      </summary>
      <div className="mt-3 flex flex-col gap-3">
        {takesKey && <p>It takes an Idempotency-Key.</p>}
        {query && <Shape title="Query" schema={query} />}
        {body === "bytes" && <p>The body is the file’s bytes.</p>}
        {body && body !== "bytes" && <Shape title={`Body${alsoTakes ? `, or ${alsoTakes}` : ""}`} schema={body} />}
        {answer ? (
          <Shape
            title={`Answer: ${statuses.join(" or ")}${alsoGives ? `, also as ${alsoGives}` : ""}`}
            schema={answer}
          />
        ) : (
          <p>The answer is 204, with no body.</p>
        )}
      </div>
    </details>
  );
}
