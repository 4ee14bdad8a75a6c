import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { maskSecrets } from "@/lib/analysis/secrets";
import { LIMITS } from "@/lib/limits";
import { idSchema } from "@/lib/parse-input";
import { filledLine, longText } from "@/lib/text/schemas";

// What reports and comments have in common. Texts come out with their secrets masked.

export const titleSchema = filledLine("The title", LIMITS.titleLength).transform((text) => maskSecrets(text));

export const reportSchema = longText("The report").transform((text) => maskSecrets(text));

export const commentSchema = longText("The comment").transform((text) => maskSecrets(text));

/** Files that were uploaded while the text was being written. */
export const draftFilesSchema = z
  .array(z.strictObject({ id: idSchema, private: z.boolean().default(false) }))
  .max(LIMITS.attachmentsPerPost, `One post takes at most ${LIMITS.attachmentsPerPost} files.`)
  .default([]);

export const submissionKeySchema = filledLine("The submission key", 200).optional();

/** One person's key must not stand in the way of another's. */
export function ownKey(actor: Actor, key: string | undefined): string | undefined {
  return key && `${actor.id}:${key}`;
}

/** The kinds of secret that were masked, to tell the author. */
export interface Masked {
  masked: string[];
}

export function maskedIn(...texts: (Masked | undefined)[]): string[] {
  return [...new Set(texts.flatMap((text) => text?.masked ?? []))];
}
