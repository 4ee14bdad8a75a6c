import type { Duplex } from "node:stream";
import { JOB_FOLDER } from "./bwrap-arguments";
import { CAPS } from "./caps";
import { programPath } from "./mounts";
import { REDUCER } from "./programs";
import { type Exit, runSandboxed, type SandboxOptions } from "./sandbox";
import type { Toolchain } from "./types";

/**
 * The interestingness test. It hands each candidate out of the sandbox and exits as it is told, so that signatures are
 * compared by the tracker's own code. It is constant, and its one argument is a name that llvm-reduce makes up.
 */
const ASK = '#!/bin/sh\n{ wc -c <"$1" && cat "$1"; } >&3 && read -r status <&3 && exit "$status"\nexit 1\n';

export interface ReduceJob {
  toolchain: Toolchain;
  extension: string;
  bytes: Buffer;
  /** MIR cannot be read without it. */
  triple: string | undefined;
  seconds: number;
  isInteresting(candidate: Buffer): Promise<boolean>;
}

/** Each comes as its length on a line, and then its bytes. */
async function* candidatesFrom(channel: Duplex, maxBytes: number): AsyncGenerator<Buffer> {
  let chunks: Buffer[] = [];
  let [received, start, end] = [0, 0, Number.POSITIVE_INFINITY];
  for await (const chunk of channel as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    received += chunk.length;
    if (received > maxBytes) return;
    if (start === 0) {
      const head = Buffer.concat(chunks);
      start = head.indexOf("\n") + 1;
      if (start > 0) end = start + Number(head.toString("latin1", 0, start));
    }
    if (received < end) continue;
    yield Buffer.concat(chunks).subarray(start);
    [chunks, received, start, end] = [[], 0, 0, Number.POSITIVE_INFINITY];
  }
}

/** Runs llvm-reduce until it ends or the signal aborts. `isInteresting` sees every candidate, and so every result. */
export async function runLlvmReduce(job: ReduceJob, sandbox: SandboxOptions): Promise<Exit> {
  const { toolchain, extension, bytes, triple, seconds, isInteresting } = job;
  const name = `input.${extension}`;
  const caps = { ...CAPS, ...sandbox.caps, wallSeconds: seconds, cpuSeconds: seconds };
  let testError: { error: unknown } | undefined;
  let answering: Promise<void> | undefined;

  const answer = async (channel: Duplex): Promise<void> => {
    for await (const candidate of candidatesFrom(channel, caps.fileBytes)) {
      const verdict = await isInteresting(candidate).catch((error: unknown) => {
        testError = { error };
        return null;
      });
      if (verdict === null) return;
      channel.write(verdict ? "0\n" : "1\n");
    }
  };
  const talk = (channel: Duplex): void => {
    // The channel breaks when llvm-reduce is stopped.
    answering = answer(channel).catch(() => {});
  };
  const language = extension === "mir" ? ["-x=mir", ...(triple ? [`-mtriple=${triple}`] : [])] : [];
  const argv = [programPath(toolchain, REDUCER), `--test=${JOB_FOLDER}/ask`, ...language, name, "-o", `/tmp/${name}`];
  const files = [
    { name, bytes },
    { name: "ask", bytes: Buffer.from(ASK), isProgram: true },
  ];
  // Older versions print every step and every result.
  const exit = await runSandboxed(
    { installation: toolchain, argv, files, talk },
    { ...sandbox, caps: { ...caps, outputBytes: caps.fileBytes } },
  ).finally(() => answering);
  if (testError) throw testError.error;
  return exit;
}
