import { analyzeFile } from "@/lib/analysis/analyze-file";
import { isReproducerFile } from "@/lib/analysis/reproducer";
import { secretKinds } from "@/lib/analysis/secrets";
import { type ReadNotes, readFiles } from "@/lib/archives/read-files";
import { hasFacts } from "@/lib/facts/fact-names";
import { isProgram } from "@/lib/runs/program-files";
import { formatSize } from "@/lib/text/format-size";
import type { FileContents } from "./file-contents";

const MAX_FILES_KEPT = 10;
const MAX_PROGRAMS_KEPT = 200;

/** `bytes` are the start of a file of `size` bytes. */
export async function readContents(name: string, bytes: Buffer, size: number): Promise<FileContents> {
  const notes: ReadNotes = { paths: [] };
  if (size > bytes.length) notes.cutShort = `${name}: Only its first ${formatSize(bytes.length)} were read.`;
  const secrets = new Set<string>();
  const failures: FileContents["files"] = [];
  const others: FileContents["files"] = [];
  const programs: string[] = [];
  for await (const file of readFiles(name, bytes, notes)) {
    const { path, text } = file;
    if (programs.length < MAX_PROGRAMS_KEPT && isProgram(file)) programs.push(path);
    if (text === null) continue;
    for (const kind of secretKinds(text)) secrets.add(kind);
    const analysis = analyzeFile(path, text);
    const kept = analysis.kind ? failures : others;
    if (hasFacts(analysis) && kept.length < MAX_FILES_KEPT) kept.push({ path, analysis });
  }
  return {
    files: [...failures, ...others].slice(0, MAX_FILES_KEPT),
    hasReproducer: notes.paths.some((path) => isReproducerFile(path)),
    programs,
    secrets: [...secrets],
    cutShort: notes.cutShort ?? null,
  };
}
