import type { ReadFile } from "@/lib/archives/read-files";
import { HEAD_BYTES, sourceLanguage } from "@/lib/compilers/languages";
import type { InputFile } from "@/lib/compilers/types";

export function isProgram(file: ReadFile): boolean {
  const head = file.text === null ? file.bytes : Buffer.from(file.text.slice(0, HEAD_BYTES));
  return sourceLanguage(file.path, head) !== null;
}

/** Text is given as plain UTF-8, however it was saved. In an archive, the name is the path from its top. */
export function toInputFile(file: ReadFile): InputFile {
  return { name: file.path.replace(/^[^/]*\//, ""), bytes: file.text === null ? file.bytes : Buffer.from(file.text) };
}
