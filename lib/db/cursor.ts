import { z } from "zod";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

const LIMIT = `The limit is a whole number from 1 to ${LIMITS.pageSize}.`;

export const pageRequestSchema = z.object({
  cursor: z.string().optional(),
  limit: z.coerce.number(LIMIT).int(LIMIT).min(1, LIMIT).max(LIMITS.pageSize, LIMIT).default(30),
});
export type PageRequest = z.output<typeof pageRequestSchema>;

export function encodeCursor(place: unknown): string {
  return Buffer.from(JSON.stringify(place)).toString("base64url");
}

export function decodeCursor<Schema extends z.ZodType>(schema: Schema, cursor: string): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new Refusal("invalid", "This cursor does not belong to this list. Start again from the first page.");
  }
}
