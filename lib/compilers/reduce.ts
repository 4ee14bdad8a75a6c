import { Refusal } from "@/lib/errors";
import { compile } from "./compile";
import { findStart, makeTest, type Start } from "./interestingness";
import { countLines } from "./ir-text";
import { stemOf } from "./job-files";
import { EXTENSIONS } from "./languages";
import { runLlvmReduce } from "./llvm-reduce";
import { withRunLine } from "./run-line";
import { failureIn, isSameFailure } from "./same-failure";
import type { SandboxOptions } from "./sandbox";
import { tripleIn } from "./target-arguments";
import type { Compilation, Reduction, Toolchain } from "./types";

export interface ReduceOptions extends SandboxOptions {
  signal: AbortSignal;
  seconds: number;
  onProgress(progress: { lines: number; linesBefore: number }): void;
}

interface Candidate {
  text: string;
  status: number;
}

const KEPT_BESTS = 4;
const NOTHING_YET = "It was stopped before anything smaller was found.";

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
    whyNothing = `llvm-reduce could not work on it. ${complaint}`;
    // A file that is as small as can be still gains its RUN line.
    const status = isComplete && bests.length === 0 ? await test(input.bytes) : null;
    if (status !== null) bests.push({ text: tidy(input.bytes.toString()), status });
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
