import type { JsonSchema } from "./openapi";

const LONGEST_INLINE = 70;

function outlineObject({ properties = {}, required = [], additionalProperties }: JsonSchema, indent: string): string {
  const entries = Object.entries(properties) as [string, JsonSchema][];
  if (entries.length === 0 && typeof additionalProperties === "object") {
    return `{ [name]: ${outlineSchema(additionalProperties, indent)} }`;
  }
  const inner = `${indent}  `;
  const fields = entries.map(([name, field]) => {
    const note = field.description ? `  // ${field.description}` : "";
    return `${name}${required.includes(name) ? "" : "?"}: ${outlineSchema(field, inner)}${note}`;
  });
  const inline = `{ ${fields.join(", ")} }`;
  if (inline.length <= LONGEST_INLINE && !/\n|\/\//.test(inline)) return inline;
  return `{\n${fields.map((field) => `${inner}${field}\n`).join("")}${indent}}`;
}

/** A JSON Schema written like a TypeScript type, which people read more easily. */
export function outlineSchema(schema: JsonSchema, indent: string = ""): string {
  const values = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return schema.anyOf.map((choice) => outlineSchema(choice, indent)).join(" | ");
  if (schema.type === "object") return outlineObject(schema, indent);
  if (schema.type === "array") return `[${outlineSchema(schema.items as JsonSchema, indent)}]`;
  return schema.format ?? [schema.type ?? "any"].flat().join(" | ");
}
