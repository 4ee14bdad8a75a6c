import { z } from "zod";
import { version } from "@/package.json";
import { ANSWERS } from "./answer-schemas";
import { OPERATIONS, type Operation } from "./operations";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const TEXT_PARAMETERS = ["version", "signature", "target"];

/** As a client writes it. An answer is described the same way, which leaves room for new fields. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return described;
}

function parametersOf(address: string, { query, takesKey }: Operation): object[] {
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  return [
    ...[...address.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => ({
      name,
      in: "path",
      required: true,
      schema: { type: TEXT_PARAMETERS.includes(name) ? "string" : "integer" },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
    ...(takesKey ? [{ name: "Idempotency-Key", in: "header", schema: { type: "string", maxLength: 200 } }] : []),
  ];
}

/** Answers that have a name are referred to by it, so that a generated client gets one type for each. */
function contentOf(schema: z.ZodType | "bytes", otherType?: string): object {
  if (schema === "bytes") return { "application/octet-stream": {} };
  const [name] = Object.entries(ANSWERS).find(([, answer]) => answer === schema) ?? [];
  return {
    "application/json": { schema: name ? { $ref: `#/components/schemas/${name}` } : jsonSchemaOf(schema) },
    ...(otherType && { [otherType]: {} }),
  };
}

function describeOperation(subject: string, method: string, address: string, operation: Operation): object {
  const { summary, body, answer, statuses = [200], alsoTakes, alsoGives } = operation;
  const successes = answer
    ? statuses.map((status) => [
        status,
        { description: status === 201 ? "Created" : "Done", content: contentOf(answer, alsoGives) },
      ])
    : [[204, { description: "Done" }]];
  return {
    operationId: `${method}${address}`.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase()),
    tags: [subject],
    summary,
    parameters: parametersOf(address, operation),
    requestBody: body && { required: true, content: contentOf(body, alsoTakes) },
    responses: {
      ...Object.fromEntries(successes),
      default: { description: "Refused", content: contentOf(ANSWERS.error) },
    },
  };
}

function describeApi(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [subject, operations] of Object.entries(OPERATIONS)) {
    for (const [call, operation] of Object.entries(operations)) {
      const [method = "", address = ""] = call.toLowerCase().split(" ");
      paths[address] = { ...paths[address], [method]: describeOperation(subject, method, address, operation) };
    }
  }
  const schemas = Object.fromEntries(Object.entries(ANSWERS).map(([name, schema]) => [name, jsonSchemaOf(schema)]));
  return {
    openapi: "3.1.0",
    info: { title: "Icebox", version },
    // A public tracker can be read without a token.
    security: [{ token: [] }, {}],
    tags: Object.keys(OPERATIONS).map((name) => ({ name })),
    paths,
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}

let description: object | undefined;

export function openApiDocument(origin: string): object {
  description ??= describeApi();
  return { ...description, servers: [{ url: `${origin}/api/v1` }] };
}
