import { Refusal } from "@/lib/errors";

export function refuseStaleEdit(what: string, base: number | undefined, current: number): void {
  if (base === undefined || base === current) return;
  throw new Refusal("conflict", `The ${what} was changed while you were editing it, so your edit is not saved yet.`);
}
