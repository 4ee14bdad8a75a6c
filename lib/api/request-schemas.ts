import { z } from "zod";
import { pageRequestSchema } from "@/lib/db/cursor";
import { idSchema } from "@/lib/parse-input";
import { FACET_NAMES } from "@/lib/search/facet-names";

// Input that only the REST API takes in this shape. The rest have their schema beside their function.

const q = z.string().default("").describe("A query, as in the search box");

export const issuesQuerySchema = z.object({ q, ...pageRequestSchema.shape });
export const facetsQuerySchema = z.object({ q, facet: z.enum(FACET_NAMES).optional() });
export const triageQuerySchema = z.object({ q, from: z.coerce.number().pipe(idSchema).default(1) });
export const inboxQuerySchema = z.object({ unread: z.stringbool().optional(), cursor: z.string().optional() });
export const renameSchema = z.strictObject({ name: z.string() });
export const trackerChangeSchema = z.strictObject({ isPublic: z.boolean() });
export const addressChangeSchema = z.strictObject({ address: z.string() });
export const markdownSchema = z.strictObject({ text: z.string() });
export const textRequestSchema = z.object({ text: z.string("Send {text} as JSON, or the file itself as text/plain.") });
