import { type ParsedPath, posix } from "node:path";
import type { Actor } from "@/lib/accounts/actor";
import { COMPRESSION_SUFFIX, type ReadFile } from "@/lib/archives/read-files";
import { type AttachmentRow, findAttachments } from "@/lib/attachments/get-attachments";
import type { InputFile } from "@/lib/compilers/types";
import { Refusal } from "@/lib/errors";
import { inputAt, type RunSource, unsafeFilesIn } from "./load-input";
import { mayInform } from "./may-inform";
import { isProgram } from "./program-files";
import { unsafeFindBlocks } from "./reproducers";
import type { RunRequest } from "./run-request";

export interface ChosenInput {
  source: RunSource;
  file: InputFile;
  /** The crash script that clang wrote beside it. */
  script: string | null;
  /** The script's attachment, unless it is the file's own. */
  scriptId: number | null;
  isPrivate: boolean;
  authorId: number;
}

const PATHS_NAMED = 5;

function choosePath({ name }: AttachmentRow, files: ReadFile[], wanted: RunRequest["path"]): string {
  const paths = files.filter(isProgram).map(({ path }) => path);
  if (paths.length === 0)
    throw new Refusal(
      "invalid",
      `${name} holds nothing that a compiler takes: IR, bitcode, MIR, HIP, CUDA, OpenCL or preprocessed source.`,
    );
  const [path, other] = wanted ? paths.filter((path) => [wanted, `${name}/${wanted}`].includes(path)) : paths;
  if (path && (wanted || !other)) return path;
  const named = `${paths.slice(0, PATHS_NAMED).join(", ")}${paths.length > PATHS_NAMED ? " and more" : ""}`;
  throw new Refusal("invalid", `Give the path of one of the programs in ${name}: ${named}.`);
}

/** clang gives a crash's source and script one name, and people compress either or add ".txt". */
function nameOf(path: string): ParsedPath {
  return posix.parse(path.replace(COMPRESSION_SUFFIX, "").replace(/\.txt$/i, ""));
}

function isScriptOf(path: string, candidate: string): boolean {
  const { name, ext } = nameOf(candidate);
  return ext.toLowerCase() === ".sh" && name === nameOf(path).name;
}

/** The script in the file's folder. One from elsewhere will do only if no other file or script could be meant. */
function packedScript(path: string, files: ReadFile[]): ReadFile | undefined {
  const { dir, name } = nameOf(path);
  const scripts = files.filter((file) => isScriptOf(path, file.path));
  const namesakes = files.filter((file) => nameOf(file.path).name === name && isProgram(file));
  return scripts.find((script) => nameOf(script.path).dir === dir || (scripts.length === 1 && namesakes.length === 1));
}

/** A script that cannot be unpacked must not keep the file from running. */
async function readScript(attachment: AttachmentRow): Promise<ReadFile | undefined> {
  try {
    return (await unsafeFilesIn(attachment))[0];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}

async function chooseFile(
  actor: Actor,
  issueNumber: number,
  { attachmentId, path: wanted }: RunRequest,
): Promise<ChosenInput> {
  const attachments = await findAttachments(actor, issueNumber);
  const attachment = attachments.find(({ id }) => id === attachmentId);
  if (!attachment) throw new Refusal("not-found", `Issue #${issueNumber} has no such file.`);
  const files = await unsafeFilesIn(attachment);
  const path = choosePath(attachment, files, wanted);
  const packed = packedScript(path, files);
  const attached = attachments.filter(
    (other) => !packed && isScriptOf(path, other.name) && mayInform(other, attachment, other.issueAuthorId),
  );
  const beside = attached.findLast(({ commentId }) => commentId === attachment.commentId) ?? attached.at(-1);
  const script = beside ? await readScript(beside) : packed;
  return {
    source: { issueNumber, attachmentId: attachment.id, block: null, commentId: null, path },
    file: inputAt(files, path).file,
    script: script?.text ?? null,
    scriptId: beside?.id ?? null,
    isPrivate: attachment.private,
    authorId: attachment.uploaderId,
  };
}

async function chooseBlock(issueNumber: number, { block: wanted }: RunRequest): Promise<ChosenInput> {
  const block = (await unsafeFindBlocks(issueNumber)).find(({ id }) => id === wanted);
  if (!block) throw new Refusal("not-found", `Issue #${issueNumber} has no such block. It may have been edited.`);
  return {
    source: { issueNumber, attachmentId: null, block: block.id, commentId: block.commentId, path: block.name },
    file: { name: block.name, bytes: Buffer.from(block.text) },
    script: null,
    scriptId: null,
    isPrivate: false,
    authorId: 0,
  };
}

/** The caller has checked that the issue is visible. */
export function chooseInput(actor: Actor, issueNumber: number, request: RunRequest): Promise<ChosenInput> {
  return request.block ? chooseBlock(issueNumber, request) : chooseFile(actor, issueNumber, request);
}
