import { z } from "zod";
import { Refusal } from "./errors";

/** The largest value of a Postgres integer. */
const MAX_ID = 2 ** 31 - 1;

export const idSchema = z.int().min(1).max(MAX_ID);

/** Checks input from outside, and refuses it with the first fault in words. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [fault] = result.error.issues as [z.core.$ZodIssue];
  // Our own messages are whole sentences that name their field; zod's are not.
  const needsField = fault.path.length > 0 && !fault.message.endsWith(".");
  const tooLarge = fault.code === "custom" && fault.params?.code === "too-large";
  throw new Refusal(
    tooLarge ? "too-large" : "invalid",
    needsField ? `${fault.path.join(".")}: ${fault.message}` : fault.message,
  );
}

/** Reads a number from an address. What cannot be one names nothing. */
export function parseId(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_ID) return Number(text);
  throw new Refusal("not-found", "There is nothing at this address.");
}
