import type { Crash } from "../types";
import { EMPTY_MESSAGE, isGeneric, MISSING_LIBCALL, RESOURCE_LIMIT, SHARED_FILE } from "./generic-failures";
import { maskMessage, maskNumbers } from "./mask-message";
import { readSelectionFailure } from "./selection-failure";

/** A failure's words without what varies between its reports. */
export interface Failure {
  text: string;
  /** Whether the words point at one defect, at a check that many run into, or at nothing. */
  says: "defect" | "check" | "nothing";
  /** A wider wording that related failures share. */
  family?: string;
  /** Instruction selection is written anew in each back end. */
  isSelection?: boolean;
  /** The amount by which a program exceeds a limit changes with the version and the target. */
  isLimit?: boolean;
}

const MIN_WORDS = 3;
/** A long message ends in advice or in the user's types, and is often pasted without its end. */
const TELLING_LENGTH = 120;
const BARE_SIGNAL: Failure = { text: "Crash", says: "nothing" };

function isShort(text: string): boolean {
  return (text.match(/[A-Za-z]\w*/g)?.length ?? 0) < MIN_WORDS;
}

export function fileOf({ site }: Crash): string | null {
  return site?.replace(/:\d+$/, "") ?? null;
}

function describeCheck(crash: Crash): Failure {
  const label = crash.kind === "assertion" ? "Assertion" : "Unreachable";
  const message = crash.message ?? "";
  const file = fileOf(crash);
  if (/^(?:false|0|)$/.test(message)) {
    return crash.site ? { text: `${label} at ${crash.site}`, says: "defect" } : { text: label, says: "nothing" };
  }
  // The explanation outlives rewrites of the condition.
  const explanation = /&& ?\\?"([^"\\]+)/.exec(message)?.[1];
  const words = (explanation && !isShort(explanation) ? explanation : message).replace(/[\s.!]+$/, "");
  const text = `${label}: ${words}`;
  if (isGeneric(words) || SHARED_FILE.test(file ?? "")) return { text, says: "check" };
  if (!isShort(words)) return { text, says: "defect" };
  return file ? { text: `${text} in ${file}`, says: "defect" } : { text, says: "check" };
}

/** Fatal errors, verifier errors and diagnostics are described alike: versions move messages between them. */
function describeError({ kind, message, isEcho }: Crash): Failure {
  const selection = readSelectionFailure(message ?? "");
  if (selection) {
    const { operation, typed } = selection;
    if (isGeneric(operation)) return { text: operation, says: "check" };
    return typed
      ? { text: typed, says: "defect", family: operation, isSelection: true }
      : { text: operation, says: "defect" };
  }
  if (!message) return BARE_SIGNAL;
  const masked = maskMessage(message);
  const text = maskNumbers(masked);
  if (EMPTY_MESSAGE.test(message) || (isEcho && kind === "diagnostic")) {
    return { text: text.replace(/\b\d\b/g, "N"), says: "nothing" };
  }
  if (RESOURCE_LIMIT.test(masked)) {
    return masked === text ? { text, says: "check" } : { text: masked, says: "defect", family: text, isLimit: true };
  }
  const says = isGeneric(text) || !text.includes(" ") ? "check" : "defect";
  return { text: text.length > TELLING_LENGTH ? `${text.slice(0, TELLING_LENGTH).toWellFormed()}…` : text, says };
}

export function describeFailure(crash: Crash): Failure {
  if (crash.kind === "signal") return BARE_SIGNAL;
  if (crash.kind === "assertion" || crash.kind === "unreachable") return describeCheck(crash);
  if (crash.kind !== "runtime-fault") {
    const error = describeError(crash);
    return MISSING_LIBCALL.test(error.text) ? { ...error, family: "Missing library function" } : error;
  }
  // Any bad pointer in any kernel gives the same fault.
  const fault = maskMessage(crash.message ?? "Run-time fault").replace(/(?<=by GPU).*|\. .*/, "");
  return { text: maskNumbers(fault), says: "nothing" };
}
