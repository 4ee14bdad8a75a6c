import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { jsonExcess } from "./json-excess";

export function refuseCostlyJson(text: string): void {
  const excess = jsonExcess(text, LIMITS.jsonValues);
  if (excess) throw new Refusal("invalid", `The request ${excess}.`);
}

export function parseJsonRequest(text: string): Record<string, unknown> {
  refuseCostlyJson(text);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal("invalid", `The request is not JSON: ${(error as Error).message}`);
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new Refusal("invalid", "The request must be a JSON object.");
}
