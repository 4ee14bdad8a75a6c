import { storable } from "@/lib/text/storable";
import type { Prisma } from "./generated/client";

/** Prepares a value for a jsonb column, which is as strict about its strings as a text column. */
export function toJson(value: object): Prisma.InputJsonValue {
  return JSON.parse(JSON.stringify(value, (_key, item: unknown) => (typeof item === "string" ? storable(item) : item)));
}

/** The same as text, for a statement's parameter. Few values need the slow way. */
export function toJsonText(value: object): string {
  const text = JSON.stringify(value);
  return /\\u(?:0000|d[89a-f])/.test(text) ? JSON.stringify(toJson(value)) : text;
}
