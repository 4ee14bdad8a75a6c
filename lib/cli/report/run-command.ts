import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { CRASH_SIGNALS } from "@/lib/compilers/crash-signals";
import { MEBIBYTE } from "@/lib/limits";

export interface CommandRun {
  command: string[];
  startedAt: number;
  /** As a shell gives it: 128 and the signal's number, if one ended it. */
  exitCode: number;
  wasInterrupted: boolean;
  /** The end of what it printed. */
  log: string;
}

const KEPT_BYTES = 8 * MEBIBYTE;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Each stream has its own room, so that a flood of output cannot push a crash out. */
function passOn(from: NodeJS.ReadableStream, to: NodeJS.WritableStream): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  from.pipe(to, { end: false });
  from.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    while (size > KEPT_BYTES) size -= chunks.shift()?.length ?? size;
  });
  return () => Buffer.concat(chunks).toString();
}

/** Runs it with no shell. Its output goes on to ours. Rejects if it cannot be started. */
export async function runCommand(command: string[]): Promise<CommandRun> {
  const [program = "", ...args] = command;
  const startedAt = Date.now();
  const child = spawn(program, args, { stdio: ["inherit", "pipe", "pipe"] });
  const [stdout, stderr] = [passOn(child.stdout, process.stdout), passOn(child.stderr, process.stderr)];
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  try {
    const [code, signal] = (await once(child, "close")) as [number | null, NodeJS.Signals | null];
    const death = signal && CRASH_SIGNALS.get(constants.signals[signal]);
    // Compilers fail on standard error, and may write binary output. Build tools pass both on as standard output.
    const parts = [stdout().includes("\0") ? "" : stdout(), stderr(), death && `${death} (core dumped)`];
    return {
      command,
      startedAt,
      exitCode: code ?? 128 + constants.signals[signal ?? "SIGKILL"],
      wasInterrupted: child.killed,
      log: parts.flatMap((part) => part?.trimEnd() || []).join("\n"),
    };
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
}
