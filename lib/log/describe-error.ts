import { hideSecrets } from "./hide-secrets";

export interface LoggedError {
  type: string;
  message: string;
  code?: string;
  stack: string[];
  cause?: LoggedError;
}

const DEEPEST_CAUSE = 3;

/** Leaves out an error's other fields, in which drivers keep the failing row or the request with its headers. */
export function describeError(error: Error, depth = 0): LoggedError {
  const { name, message, code, stack = "", cause } = error as NodeJS.ErrnoException;
  // Prisma prints a faulty call's data above its reason.
  const reason = name === "PrismaClientValidationError" ? message.trim().replace(/.*\n/s, "") : message;
  return {
    type: name,
    message: hideSecrets(reason),
    code: code === undefined ? undefined : String(code),
    stack: stack.replace(message, "").match(/(?<=^ +at ).*/gm) ?? [],
    cause: cause instanceof Error && depth < DEEPEST_CAUSE ? describeError(cause, depth + 1) : undefined,
  };
}
