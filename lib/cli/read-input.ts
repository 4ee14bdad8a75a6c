import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { Refusal } from "@/lib/errors";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "you may not read it",
};

export function cannotRead(name: string, error: unknown): Refusal {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new Refusal("invalid", `Cannot read ${name}: ${CAUSES[code] ?? message}.`);
}

/** A file, or standard input without one or for "-". */
export async function readInput(file: string | undefined): Promise<Buffer> {
  if (file === undefined && process.stdin.isTTY) {
    throw new Refusal("invalid", "Name a file, or pipe the output in: hipcc kernel.hip 2>&1 | icebox analyze");
  }
  try {
    return await buffer(file === undefined || file === "-" ? process.stdin : createReadStream(file));
  } catch (error) {
    throw cannotRead(file ?? "standard input", error);
  }
}
