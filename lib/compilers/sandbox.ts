import { type ChildProcess, spawn } from "node:child_process";
import { constants } from "node:os";
import type { Duplex } from "node:stream";
import { bwrapArguments, CHANNEL_FD, FIRST_FILE_FD, type Job, STATUS_FD } from "./bwrap-arguments";
import { CAPS, type Caps } from "./caps";
import { entriesOf, searchPath } from "./entries-of";
import { explainSandboxFailure, SandboxError } from "./sandbox-error";

export interface SandboxOptions {
  /** Folders and files that must stay unseen even if they lie among the system's or the toolchain's. */
  hidden: string[];
  signal?: AbortSignal;
  caps?: Partial<Caps>;
}

export interface Exit {
  /** As a shell gives it: 128 and the number of the signal, if there was one. */
  status: number;
  output: string;
  stdout: Buffer;
  /** The cap for which it was killed from outside. */
  cap: keyof Caps | null;
}

/** The kernel does not hold root to the process cap. */
const NOBODY = { uid: 65534, gid: 65534 };
/** From nice, prlimit and the loader, for a program that they cannot run. */
const NOT_EXECUTED = [126, 127];
const CAP_REFUSED = /^prlimit: failed to set the \w+ resource limit: [\w ]+\n$/;

/** `spawn` would search the child's PATH, and the child gets none. */
async function findBubblewrap(): Promise<string> {
  const [program] = (await Promise.all(searchPath().map((folder) => entriesOf(folder, /^bwrap$/)))).flat();
  if (!program) throw new SandboxError("bwrap is not on PATH");
  return program;
}

function streamOf(child: ChildProcess, fd: number): Duplex {
  // A sandbox that ends early breaks its pipes, and its exit says why.
  return (child.stdio[fd] as Duplex).on("error", () => {});
}

/** A sandbox that is still being set up would outlive bubblewrap, so its first process is killed, once it is known. */
function killerOf(child: ChildProcess, status: Duplex): () => void {
  const firstProcess = new Promise<number>((resolve) => {
    let report = "";
    status.on("data", (chunk: Buffer) => {
      report += chunk;
      const pid = /"child-pid": (\d+)\D/.exec(report)?.[1];
      if (pid) resolve(Number(pid));
    });
  });
  const kill = (pid: number): void => {
    if (child.exitCode === null && child.signalCode === null) process.kill(pid, "SIGKILL");
  };
  // It may have ended by itself a moment ago.
  return () => void firstProcess.then(kill).catch(() => {});
}

/** The only way in which a compiler is started. Rejects when aborted, and when the program could not be started. */
export async function runSandboxed(job: Job, { hidden, signal, caps: overrides }: SandboxOptions): Promise<Exit> {
  const caps = { ...CAPS, ...overrides };
  const files = job.files ?? [];
  const args = await bwrapArguments(job, hidden, caps);
  const program = await findBubblewrap();
  signal?.throwIfAborted();
  const child = spawn(program, args, {
    cwd: "/",
    // Whatever bubblewrap is given can be read inside, from /proc/1/environ.
    env: {} as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe", job.talk ? "pipe" : "ignore", "pipe", ...files.map(() => "pipe" as const)],
    ...(process.getuid?.() === 0 && NOBODY),
  });
  await new Promise((resolve, reject) => {
    child.once("spawn", resolve).on("error", (error) => reject(new SandboxError(error.message)));
  });

  let cap: keyof Caps | null = null;
  const kill = killerOf(child, streamOf(child, STATUS_FD));
  const stopAt = (reached: keyof Caps): void => {
    cap ??= reached;
    kill();
  };
  const collect = (fds: number[], limit: keyof Caps): (() => Buffer) => {
    const chunks: Buffer[] = [];
    let room = caps[limit];
    const keep = (chunk: Buffer): void => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) stopAt(limit);
    };
    for (const fd of fds) streamOf(child, fd).on("data", keep);
    return () => Buffer.concat(chunks);
  };
  const printed = collect(job.keepsStdout ? [2] : [1, 2], "outputBytes");
  const stdout = collect(job.keepsStdout ? [1] : [], "fileBytes");
  const report = collect([STATUS_FD], "fileBytes");
  for (const [index, { bytes }] of files.entries())
    streamOf(child, FIRST_FILE_FD + index)
      .resume()
      .end(bytes);
  job.talk?.(streamOf(child, CHANNEL_FD));

  const timer = setTimeout(() => stopAt("wallSeconds"), caps.wallSeconds * 1000);
  signal?.addEventListener("abort", kill);
  if (signal?.aborted) kill();
  const code = await new Promise<number | null>((resolve) => child.once("close", resolve));
  clearTimeout(timer);
  signal?.removeEventListener("abort", kill);
  signal?.throwIfAborted();

  const output = printed().toString();
  // bubblewrap reports an exit code only for a program that it started.
  const hasRun = report().includes("exit-code") && !NOT_EXECUTED.includes(code ?? 0) && !CAP_REFUSED.test(output);
  if (!hasRun && !cap) throw new SandboxError(output.trim() || `bwrap ended with ${child.signalCode ?? code}`);
  return { status: code ?? 128 + constants.signals.SIGKILL, output, stdout: stdout(), cap };
}

/** Null when the sandbox works, or else what is wrong and how to mend it. */
export async function checkSandbox(): Promise<string | null> {
  if (process.platform !== "linux") return "The sandbox for compilers needs Linux. Run a worker on a Linux machine.";
  try {
    const { status, output } = await runSandboxed({ installation: null, argv: ["true"] }, { hidden: [] });
    return status === 0 ? null : explainSandboxFailure(output);
  } catch (error) {
    return explainSandboxFailure(error instanceof SandboxError ? error.detail : String(error));
  }
}
