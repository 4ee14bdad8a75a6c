import { format, stripVTControlCharacters } from "node:util";
import { type Level, type Logger, pino } from "pino";
import type { Settings } from "../settings";
import { describeError } from "./describe-error";
import { hideSecrets } from "./hide-secrets";

/** A JSON object on each line of standard error. */
export function openLog({ logLevel }: Settings): Logger {
  return pino(
    {
      level: logLevel,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { error: describeError, path: hideSecrets },
    },
    process.stderr,
  );
}

/**
 * Next and the libraries report through the console, and so does the code that the commands share.
 * Taking it over sends all of that through one mask.
 */
export function logConsole(log: Logger): void {
  const writer =
    (level: Level) =>
    (...args: unknown[]): void => {
      const error = args.find((arg) => arg instanceof Error);
      const words = args.filter((arg) => typeof arg !== "object");
      // Next marks its lines with a coloured sign.
      const message = stripVTControlCharacters(format(...words)).replace(/^\s*[⨯⚠✓]\s*/, "");
      log[level]({ error }, hideSecrets(message) || "Unexpected error.");
    };
  console.error = writer("error");
  console.warn = writer("warn");
  console.info = writer("info");
  console.log = writer("debug");
}
