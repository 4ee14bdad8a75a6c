import { z } from "zod";

// A backup is gzipped JSON Lines: a header, entries, and last the SHA-256 of all the lines before.

export const FORMAT = "icebox-backup";
export const FORMAT_VERSION = 1;

export const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
});
export type Header = z.output<typeof headerSchema>;

/** Values in PostgreSQL's own text form, which every version reads back exactly. */
export type TextRow = (string | null)[];

export type Entry =
  | { type: "rows"; table: string; columns: string[]; rows: TextRow[] }
  | { type: "sequence"; name: string; value: string }
  | { type: "jobs"; jobs: { name: string; data: object }[] };
