import { lstatSync, openAsBlob, statSync } from "node:fs";
import path from "node:path";
import { printable } from "@/lib/cli/printable";
import { fileRefusal } from "@/lib/file-refusal";
import { LIMITS, TIME_SLACK_MS } from "@/lib/limits";
import type { CommandRun } from "./run-command";

export interface ReportFile {
  name: string;
  /** Where it is, or what it is, for the person who decides whether to send it. */
  origin: string;
  bytes: Blob;
}

const NAMED_BY_CLANG = /note: diagnostic msg: (\S.*\.\w+)\s*$/gm;
/** clang writes no crash files for these. */
const IR_FILE = /\.(ll|bc|mir|mlir)$/;

export async function openReportFile(file: string): Promise<ReportFile> {
  try {
    if (!statSync(file).isFile()) throw new Error("it is not a file");
    return { name: path.basename(file), origin: file, bytes: await openAsBlob(file) };
  } catch (error) {
    throw fileRefusal("read", file, error);
  }
}

function isPlainFile(file: string, writtenSince: number = 0): boolean {
  try {
    const stats = lstatSync(file);
    return stats.isFile() && stats.mtimeMs >= writtenSince;
  } catch {
    return false;
  }
}

/** A log can name any file, as when a source's text is quoted in it. Only those that this run wrote are taken. */
export function findCrashFiles({ command, log, startedAt }: CommandRun): string[] {
  const named = [...printable(log).matchAll(NAMED_BY_CLANG)].map(([, file = ""]) => file);
  const written = named.filter((file) => isPlainFile(file, startedAt - TIME_SLACK_MS));
  const inputs = command.filter(
    (word, index) => IR_FILE.test(word) && command[index - 1] !== "-o" && isPlainFile(word),
  );
  return [...new Set([...written, ...inputs])].slice(0, LIMITS.attachmentsPerPost);
}
