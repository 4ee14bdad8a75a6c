import { Refusal } from "./errors";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  EACCES: "you do not have the permission",
  ENOSPC: "the disk is full",
};

/** Puts a failure of the file system into words. */
export function fileRefusal(verb: string, file: string, error: unknown): Refusal {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new Refusal("invalid", `Cannot ${verb} ${file}: ${CAUSES[code] ?? message}.`);
}
