import { z } from "zod";
import { processorId } from "@/lib/catalog/targets";
import { TOOLS } from "@/lib/compilers/types";
import { splitTargetNames, targetSchema } from "@/lib/facts/corrections";
import { LIMITS } from "@/lib/limits";
import { idSchema } from "@/lib/parse-input";
import { storable } from "@/lib/text/storable";

const WITH_FEATURES = /^([\w-]+)((?::[a-z-]+[+-]){1,8})$/;
/** A compiler under development knows processors that the catalog cannot. */
const UNRELEASED = /^(?:gfx|sm_)[\da-z-]{1,20}$/;

/** A compiler takes features that a fact drops: gfx90a:xnack+. */
const runTargetSchema = z.string().transform((typed, context) => {
  const name = typed.trim().toLowerCase();
  const [, processor = name, features = ""] = WITH_FEATURES.exec(name) ?? [];
  if (UNRELEASED.test(processor)) return `${processorId(processor) ?? processor}${features}`;
  const { data, error } = targetSchema.safeParse(typed);
  if (error) context.addIssue(error.issues[0]?.message ?? "");
  return data?.[0] ?? "";
});

const commandText = z.string().max(LIMITS.runCommandLength, "The command is too long.").overwrite(storable);

export const runRequestSchema = z
  .strictObject({
    attachmentId: idSchema.nullish(),
    path: z.string().nullish().describe("Of a file in an archive, which may be left out if there is only one"),
    block: z.string().nullish().describe("The id of a fenced block, in place of an attachment"),
    tool: z.enum(TOOLS, `The tool is one of ${TOOLS.join(", ")}.`).optional(),
    args: z.array(commandText).max(LIMITS.runArguments).optional().describe("With {file} and {target} to be filled in"),
    command: commandText.optional().describe("A whole command line, in place of tool and args"),
    targets: z
      .preprocess(
        (value) => (typeof value === "string" ? splitTargetNames(value) : value),
        z.array(runTargetSchema).max(LIMITS.runTargets, `A run takes at most ${LIMITS.runTargets} targets.`),
      )
      .optional(),
  })
  .refine(({ attachmentId, block }) => Boolean(attachmentId) !== Boolean(block), "Give either attachmentId or block.")
  .refine(
    ({ command, tool, args }) => command === undefined || !(tool || args),
    "Give either command, or tool and args.",
  );

export type RunRequest = z.output<typeof runRequestSchema>;
