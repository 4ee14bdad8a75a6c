import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { Refusal } from "@/lib/errors";
import { fileRefusal } from "@/lib/file-refusal";

/** A file, or standard input without one or for "-". */
export async function readInput(file: string | undefined): Promise<Buffer> {
  if (file === undefined && process.stdin.isTTY) {
    throw new Refusal("invalid", "Name a file, or pipe the output in: hipcc kernel.hip 2>&1 | icebox analyze");
  }
  try {
    return await buffer(file === undefined || file === "-" ? process.stdin : createReadStream(file));
  } catch (error) {
    throw fileRefusal("read", file ?? "standard input", error);
  }
}
