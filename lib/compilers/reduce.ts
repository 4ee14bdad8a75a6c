import { createHash } from "node:crypto";
import { Refusal } from "@/lib/errors";
import { CAPS } from "./caps";
import { compile, transcriptOf } from "./compile";
import { type Invocation, invoke, prepare } from "./invocation";
import { countLines } from "./ir-text";
import { stemOf } from "./job-files";
import { EXTENSIONS } from "./languages";
import { runLlvmReduce } from "./llvm-reduce";
import { irForms } from "./lower-to-ir";
import { withRunLine } from "./run-line";
import { type Failure, failureIn, isSameFailure } from "./same-failure";
import type { SandboxOptions } from "./sandbox";
import { tripleIn } from "./target-arguments";
import type { Compilation, Reduction, Toolchain } from "./types";

export interface ReduceOptions extends SandboxOptions {
  signal: AbortSignal;
  seconds: number;
  onProgress(progress: { lines: number; linesBefore: number }): void;
}

/** A compilation of IR or MIR that fails as the user's does. */
interface Start {
  compilation: Compilation;
  invocation: Invocation;
  failure: Failure;
  milliseconds: number;
}

interface Candidate {
  text: string;
  status: number;
}

const KEPT_BESTS = 4;
const NOTHING_YET = "It was stopped before anything smaller was found.";

async function findStart(toolchain: Toolchain, original: Compilation, sandbox: SandboxOptions): Promise<Start> {
  const first = await compile(toolchain, original, sandbox);
  if (first.outcome !== "fails") {
    throw new Refusal(
      "invalid",
      `It does not fail on ${toolchain.name} for ${original.target}. ${first.summary ?? "It compiles."}`,
    );
  }
  const failure = failureIn(first.output);
  if (!failure) throw new Refusal("invalid", "The failure has no signature to hold fixed.");
  for await (const compilation of irForms(original, await prepare(toolchain, original, sandbox), sandbox)) {
    const { outcome, output, milliseconds } = await compile(toolchain, compilation, sandbox);
    if (outcome !== "fails" || !isSameFailure(failure, failureIn(output))) continue;
    return { compilation, invocation: await prepare(toolchain, compilation, sandbox), failure, milliseconds };
  }
  throw new Refusal("invalid", "Its IR does not fail in the same way, so there is nothing for llvm-reduce to work on.");
}

/** Gives the exit status of a candidate that keeps the failure, and null for any other. */
async function makeTest(
  { invocation, failure, milliseconds }: Start,
  options: SandboxOptions,
): Promise<(bytes: Buffer) => Promise<number | null>> {
  // A candidate that hangs the compiler must not use up the time of the rest.
  const wallSeconds = Math.min(options.caps?.wallSeconds ?? CAPS.wallSeconds, 10 + milliseconds / 100);
  const sandbox = { ...options, caps: { ...options.caps, wallSeconds } };
  const run = async (bytes: Buffer, symbolizes: boolean): Promise<number | null> => {
    const exit = await invoke({ ...invocation, input: { ...invocation.input, bytes } }, sandbox, { symbolizes });
    return exit.status !== 0 && !exit.cap && isSameFailure(failure, failureIn(transcriptOf(exit))) ? exit.status : null;
  };
  // Symbols take most of the time, and only a crash without words of its own is known by them.
  const needsSymbols =
    failure.crashes[0]?.traits.kind === "signal" || (await run(invocation.input.bytes, false)) === null;
  const tried = new Map<string, number | null>();
  return async (bytes) => {
    const key = createHash("sha256").update(bytes).digest("base64");
    if (!tried.has(key)) tried.set(key, await run(bytes, needsSymbols));
    return tried.get(key) ?? null;
  };
}

function tidy(text: string): string {
  return text
    .replace(/^ *(?:; (?:ModuleID|Function Attrs).*|source_filename = .*)\n/gm, "")
    .replace(/^\n+|(?<=\n\n)\n+/g, "");
}

/** Shrinks a failing input with llvm-reduce. When stopped early, it gives the best so far. */
export async function reduce(toolchain: Toolchain, original: Compilation, options: ReduceOptions): Promise<Reduction> {
  if (!toolchain.canReduce) throw new Refusal("unavailable", `${toolchain.name} has no llvm-reduce.`);
  const { hidden, caps, seconds, onProgress } = options;
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, seconds * 1000);
  options.signal.addEventListener("abort", abort);
  if (options.signal.aborted) abort();
  const sandbox = { hidden, caps, signal: stop.signal };

  const bests: Candidate[] = [];
  let start: Start | undefined;
  let isComplete = false;
  let linesBefore = 0;
  let whyNothing = NOTHING_YET;
  try {
    start = await findStart(toolchain, original, sandbox);
    const { input, language, triple, options: flags } = start.invocation;
    linesBefore = countLines(input.bytes.toString("latin1"));
    onProgress({ lines: linesBefore, linesBefore });
    const test = await makeTest(start, sandbox);
    const isInteresting = async (bytes: Buffer): Promise<boolean> => {
      const status = await test(bytes);
      if (status === null) return false;
      const text = tidy(bytes.toString());
      const [lines, best] = [countLines(text), bests[0]?.text ?? input.bytes.toString()];
      if ((lines - countLines(best) || text.length - best.length) < 0) {
        bests.unshift({ text, status });
        bests.splice(KEPT_BESTS);
        onProgress({ lines, linesBefore });
      }
      return true;
    };
    const job = { toolchain, extension: EXTENSIONS[language], bytes: input.bytes, triple: tripleIn(flags) ?? triple };
    const exit = await runLlvmReduce({ ...job, seconds, isInteresting }, sandbox);
    isComplete = exit.status === 0;
    const complaint =
      /^.{0,300}(?:error|ERROR).{0,300}/m.exec(exit.output)?.[0] ?? `It ended with status ${exit.status}.`;
    whyNothing = isComplete ? "llvm-reduce found nothing smaller." : `llvm-reduce could not work on it. ${complaint}`;
  } catch (error) {
    if (error !== stop.signal.reason) throw error;
  } finally {
    clearTimeout(timer);
    options.signal.removeEventListener("abort", abort);
  }
  if (!start || bests.length === 0) throw new Refusal("invalid", whyNothing);

  const name = `${stemOf(original.file.name).replace(/\.reduced$/, "")}.reduced.${EXTENSIONS[start.invocation.language]}`;
  for (const best of bests) {
    const text = withRunLine(best.text, start.invocation, best.status);
    const file = { name, bytes: Buffer.from(text) };
    const { outcome, output } = await compile(toolchain, { ...start.compilation, file }, { hidden, caps });
    if (outcome !== "fails" || !isSameFailure(start.failure, failureIn(output))) continue;
    return { text, name, linesBefore, linesAfter: countLines(text), isComplete: isComplete && best === bests[0] };
  }
  throw new Refusal("invalid", "The reduced file did not fail in the same way when it was checked again.");
}
