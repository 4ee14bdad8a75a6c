import { buffer } from "node:stream/consumers";
import { type ReadFile, type ReadNotes, readFiles } from "@/lib/archives/read-files";
import { loadChunks } from "@/lib/attachments/chunks";
import type { Compilation } from "@/lib/compilers/types";
import { db } from "@/lib/db/client";
import type { Attachment, Run } from "@/lib/db/generated/client";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { programBlocks } from "@/lib/markdown/render-markdown";
import { formatSize } from "@/lib/text/format-size";
import { toInputFile } from "./program-files";

export type RunSource = Pick<Run, "issueNumber" | "attachmentId" | "commentId" | "block" | "path">;
export type RunInput = Pick<Compilation, "file" | "neighbours">;

/** The file itself, or all that a compiler could use of an archive. */
export async function unsafeFilesIn({
  id,
  name,
  size,
}: Pick<Attachment, "id" | "name"> & { size: number | bigint }): Promise<ReadFile[]> {
  if (size > LIMITS.runInputBytes)
    throw new Refusal("too-large", `${name} is over the limit of ${formatSize(LIMITS.runInputBytes)} for a run.`);
  const files: ReadFile[] = [];
  const notes: ReadNotes = { paths: [] };
  for await (const file of readFiles(name, await buffer(loadChunks(id, Number(size))), notes)) files.push(file);
  // A cut program, or one without its headers, would pass for input that the compilers reject.
  if (notes.cutShort)
    throw new Refusal("invalid", `Not all of it could be unpacked, so it cannot be run. ${notes.cutShort}`);
  return files;
}

export function inputAt(files: ReadFile[], path: string): RunInput {
  const file = files.find((each) => each.path === path);
  if (!file) throw new Refusal("not-found", `There is no file ${path} in the attachment.`);
  return { file: toInputFile(file), neighbours: files.filter((each) => each !== file).map(toInputFile) };
}

export async function unsafeLoadInput({
  issueNumber,
  attachmentId,
  commentId,
  block,
  path,
}: RunSource): Promise<RunInput> {
  if (attachmentId !== null)
    return inputAt(await unsafeFilesIn(await db().attachment.findUniqueOrThrow({ where: { id: attachmentId } })), path);
  const { body } = await (commentId === null
    ? db().report.findUniqueOrThrow({ where: { issueNumber }, select: { body: true } })
    : db().comment.findUniqueOrThrow({ where: { id: commentId }, select: { body: true } }));
  const blocks = programBlocks(body).filter(({ id }) => id === block);
  return inputAt(
    blocks.map(({ text }) => ({ path, text })),
    path,
  );
}
