import { db } from "@/lib/db/client";
import type { Person } from "./site";

export const PROGRAM = 'target triple = "amdgcn-amd-amdhsa"\ndefine void @f() {\n  ret void\n}\n';

/** With a null number, the file waits in a draft. Resolves to its id. */
export async function attach(
  uploader: Person,
  number: number | null,
  name: string,
  content: string,
  isPrivate = false,
): Promise<number> {
  const query = new URLSearchParams({ name, private: String(isPrivate) });
  return (await uploader.api(`POST ${number ? `/issues/${number}` : ""}/attachments?${query}`, content)).id;
}

/** It only says that it is there, so that runs can be started and stay queued. */
export async function addWorker(machine: string): Promise<void> {
  const toolchain = {
    id: "llvm-19",
    name: "LLVM 19.1.7",
    vendor: "llvm",
    llvmMajor: 19,
    rocmVersion: null,
    hasAssertions: false,
    tools: ["llc"],
    canReduce: true,
    folder: "/nowhere",
  };
  await db().worker.create({
    data: { id: machine, machine, toolchains: [toolchain], problems: [], seenAt: new Date("2999-01-01") },
  });
}

export function runRequest(attachmentId: number, target = "gfx942"): object {
  return { attachmentId, tool: "llc", args: ["-mcpu={target}", "{file}"], targets: [target] };
}

export async function startRun(
  starter: Person,
  number: number,
  attachmentId: number,
  target?: string,
): Promise<number> {
  return (await starter.api(`POST /issues/${number}/runs`, runRequest(attachmentId, target))).id;
}
