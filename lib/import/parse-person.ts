import { z } from "zod";
import type { SourcePerson } from "./source";

const GHOST = "ghost";

export const personSchema = z.preprocess(
  (value) => (typeof value === "string" ? { login: value } : value),
  z
    .object({
      login: z
        .string()
        .trim()
        .regex(/^(?:app\/)?[\w.~-]{0,100}(?:\[bot\])?$/, "not a GitHub login")
        .nullish(),
      id: z.union([z.int(), z.string()]).nullish(),
      /** Only in an export, which holds people of several hosts. */
      host: z
        .string()
        .regex(/^[\w.:[\]-]{1,260}$/)
        .optional(),
    })
    .nullish(),
);

/** The number in a user's GraphQL id: base64 of "04:User12", or "U_" and MessagePack of [0, 12]. */
function numberInNodeId(id: string): string | undefined {
  if (/^\d{1,20}$/.test(id)) return id;
  if (!id.startsWith("U_")) return /^04:User(\d{1,20})$/.exec(Buffer.from(id, "base64").toString())?.[1];
  const packed = /^9200ce([\da-f]{8})$/.exec(Buffer.from(id.slice(2), "base64url").toString("hex"))?.[1];
  return packed && String(Number.parseInt(packed, 16));
}

/** A deleted user comes as null, as "ghost", or from gh as "" or "app/". A bot is "app/NAME" to gh. */
export function toPerson(person: z.output<typeof personSchema>, issueHost: string): SourcePerson {
  const name = (person?.login ?? "").toLowerCase().replace(/^app\/(.*)/, (_, app) => app && `${app}[bot]`) || GHOST;
  const host = person?.host?.toLowerCase() ?? issueHost;
  const id = name !== GHOST && person?.id ? numberInNodeId(String(person.id)) : undefined;
  return { login: `${name}@${host}`, account: id ? `${host}/${id}` : null };
}
