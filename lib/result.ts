import type { ErrorCode } from "./errors";

export interface Failure {
  ok: false;
  code: ErrorCode;
  message: string;
}

/** What a server action answers. */
export type Result<Value = void> = { ok: true; value: Value } | Failure;

/** A form's fields by name. */
export type Fields = Record<string, string>;
