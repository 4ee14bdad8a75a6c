import { readFileSync } from "node:fs";
import { parseCommandLine } from "./command-line";
import type { Compilation, InputFile } from "./types";

export function caseFile(name: string): InputFile {
  return { name, bytes: readFileSync(new URL(`cases/${name}`, import.meta.url)) };
}

export function textFile(name: string, text: string): InputFile {
  return { name, bytes: Buffer.from(text) };
}

export function compilationOf(
  line: string,
  file: InputFile,
  target = "gfx90a",
  neighbours: InputFile[] = [],
): Compilation {
  return { ...parseCommandLine(line), target, file, neighbours };
}
