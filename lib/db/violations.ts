import { Refusal } from "@/lib/errors";

/** For `.catch`: turns a breach of a unique index into a conflict with this message. */
export function refuseDuplicate(message: string): (error: unknown) => never {
  return (error) => {
    throw (error as { code?: string }).code === "P2002" ? new Refusal("conflict", message) : error;
  };
}
