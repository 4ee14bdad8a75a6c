import { z } from "zod";
import { anyLoginSchema } from "@/lib/accounts/users";
import { clearable, correctionsSchema, rocmVersionSchema } from "@/lib/facts/corrections";
import { FACT_NAMES } from "@/lib/facts/fact-names";
import { labelNameSchema } from "@/lib/labels/labels";
import { milestoneNameSchema } from "@/lib/milestones/milestones";
import { idSchema } from "@/lib/parse-input";
import { line } from "@/lib/text/schemas";
import { CLOSE_REASONS } from "./close-reasons";
import { reportSchema, titleSchema } from "./post-fields";

const MAX_NAMES = 100;

/** A list replaces the set. `add` and `remove` keep what others changed in the meantime. */
export type SetChange = string[] | { add: string[]; remove: string[] };

function setChange(name: z.ZodType<string>): z.ZodType<SetChange> {
  const names = z.array(name).max(MAX_NAMES);
  return z.union([names, z.strictObject({ add: names.default([]), remove: names.default([]) })], {
    error: "expected a list of names, or {add, remove}",
  });
}

export const linkSchema = line("The link", 500)
  .pipe(z.url({ protocol: /^https?$/, error: "A link starts with https:// or http://." }))
  .refine((link) => !URL.parse(link)?.password, "A link must not hold a password.");

export const fixedInSchema = z.strictObject({
  rocm: clearable(rocmVersionSchema).default(null),
  llvm: clearable(
    line("The LLVM version", 40).regex(
      /^\d{1,2}(\.\d+){0,2}[\w.-]*$/,
      "The LLVM version is written like 19 or 19.1.2.",
    ),
  ).default(null),
  commit: clearable(line("The commit", 300)).default(null),
});

export const issuePatchSchema = z
  .strictObject({
    title: titleSchema,
    body: reportSchema,
    /** The revision that the edit started from. With it, an edit of a stale copy is refused. */
    revision: z.int(),
    state: z.enum(["open", "closed"], "The state is open or closed."),
    stateReason: z.enum(CLOSE_REASONS, `The reason is one of ${CLOSE_REASONS.join(", ")}.`).nullable(),
    duplicateOf: idSchema.nullable(),
    fixedIn: fixedInSchema.nullable(),
    labels: setChange(labelNameSchema),
    assignees: setChange(anyLoginSchema),
    milestone: milestoneNameSchema.nullable(),
    confidential: z.boolean(),
    locked: z.boolean(),
    links: setChange(linkSchema),
    facts: correctionsSchema,
    /** Facts whose correction is dropped, so that they are read from the text again. */
    resetFacts: z.array(z.enum(FACT_NAMES)),
  })
  .partial();

export type IssuePatch = z.output<typeof issuePatchSchema>;
