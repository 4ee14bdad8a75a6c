import { z } from "zod";
import { maskSecrets } from "@/lib/analysis/secrets";
import { FAILURE_KINDS, type FactName, type Facts, OPT_LEVELS, SYMPTOMS } from "@/lib/analysis/types";
import { rocmKey } from "@/lib/catalog/rocm-versions";
import { resolveTargets } from "@/lib/catalog/targets";
import { line } from "@/lib/text/schemas";

/** Facts that a person set. A null says that the fact is unknown, whatever the text seems to say. */
export type Corrections = Partial<Facts>;

/** Corrections as a form holds them. */
export type TypedFacts = Partial<Record<FactName, string>>;

/** A typed field, with its secrets masked. A cleared one means null. */
export function clearable<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | null> {
  return z.preprocess(
    (value) => (typeof value === "string" ? maskSecrets(value).text.trim() || null : value),
    schema.nullable(),
  );
}

function oneOf<const Values extends readonly string[]>(what: string, values: Values): z.ZodType<Values[number]> {
  return z.enum(values, `${what} is one of ${values.join(", ")}.`);
}

export const rocmVersionSchema = line("The ROCm version", 40)
  .overwrite((text) => text.replace(/^(rocm[ -]?)?v?/i, ""))
  .refine((text) => rocmKey(text) !== null, {
    error: ({ input }) => `"${input}" is not a ROCm version such as 6.4.1.`,
  });

export const targetSchema = line("A target", 60).transform((name, context) => {
  const targets = resolveTargets(name);
  if (targets.length === 0) context.addIssue(`"${name}" is not a GPU target or product, such as gfx942 or MI300X.`);
  if (targets.length > 1) context.addIssue(`"${name}" may be ${targets.join(" or ")}. Name the one that fails.`);
  return targets;
});

/** Commas part the names, and so do spaces unless they are inside a product's name. */
export function splitTargetNames(text: string): string[] {
  return text
    .split(/[,;]/)
    .flatMap((name) => (resolveTargets(name.trim()).length > 0 ? name : name.split(/\s+(?=gfx|sm_)/i)))
    .filter((name) => name.trim() !== "");
}

const targetsSchema = z.preprocess(
  (value) => (typeof value === "string" ? splitTargetNames(value) : (value ?? [])),
  z
    .array(targetSchema)
    .max(64)
    .transform((targets) => [...new Set(targets.flat())].sort()),
);

const LLVM_MAJOR = "The LLVM version is a major version such as 19.";
const llvmMajorSchema = z.preprocess(
  (value) => (typeof value === "string" ? Number(/^(?:llvm[ -]?)?(\d+)(?:\.[\w.]+)?$/i.exec(value)?.[1]) : value),
  z.int(LLVM_MAJOR).min(1, LLVM_MAJOR).max(99, LLVM_MAJOR),
);

export const FACT_SCHEMAS = {
  symptom: clearable(oneOf("The symptom", SYMPTOMS)),
  kind: clearable(oneOf("The failure kind", FAILURE_KINDS)),
  optLevel: clearable(oneOf("The optimisation level", OPT_LEVELS)),
  targets: targetsSchema,
  rocmVersion: clearable(rocmVersionSchema),
  llvmMajor: clearable(llvmMajorSchema),
  pass: clearable(line("The pass", 300)),
  tool: clearable(line("The tool", 100)),
  message: clearable(line("The message", 4000)),
  function: clearable(line("The function", 16_000)),
  topFrame: clearable(line("The top frame", 4000)),
};

export const correctionsSchema: z.ZodType<Corrections> = z.strictObject(FACT_SCHEMAS).partial();
