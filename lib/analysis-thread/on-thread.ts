import path from "node:path";
import { Refusal } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import type { Answer, Question, TaskInput, TaskName, TaskOutput } from "./tasks";

/** V8 collects less eagerly the more it may take. */
const HEAP = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 24 };
/** An import is quicker with more room for short-lived objects, and shares its process with no server. */
const IMPORT_HEAP = { ...HEAP, maxYoungGenerationSizeMb: 96 };
/** Ending the thread gives its memory back. */
const LONGEST_IDLE_MS = 5000;

// Turbopack would try to bundle the script of a Worker that it can see.
const { Worker } = process.getBuiltinModule("node:worker_threads");

class AnalysisThread {
  hasEnded = false;
  private readonly worker: InstanceType<typeof Worker>;
  private readonly waiting: ((answer: Answer) => void)[] = [];
  private idle: NodeJS.Timeout | undefined;

  constructor(resourceLimits: typeof HEAP) {
    this.worker = new Worker(path.join(packageRoot(), "dist/analysis-worker.js"), { resourceLimits });
    this.worker.on("message", (answer: Answer) => this.hear(answer));
    this.worker.on("error", (error) => this.end(error));
  }

  ask(question: Question, moved: ArrayBuffer[]): Promise<Answer> {
    this.worker.postMessage(question, moved);
    clearTimeout(this.idle);
    this.worker.ref();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private hear(answer: Answer): void {
    this.waiting.shift()?.(answer);
    if (this.waiting.length > 0) return;
    this.worker.unref();
    this.idle = setTimeout(() => this.end(), LONGEST_IDLE_MS).unref();
  }

  private end(error?: unknown): void {
    this.hasEnded = true;
    for (const resolve of this.waiting.splice(0)) resolve({ error });
    void this.worker.terminate();
  }
}

/** Next's bundle and the job worker's each have a copy of this module, and must share the one thread. */
const shared = globalThis as { iceboxAnalysisThread?: AnalysisThread };

/** Does long work off the event loop, one task after another. The caller loses the buffers that are `moved`. */
export async function onThread<Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  moved: ArrayBuffer[] = [],
): Promise<TaskOutput<Name>> {
  if (shared.iceboxAnalysisThread?.hasEnded !== false)
    shared.iceboxAnalysisThread = new AnalysisThread(name === "deriveIssues" ? IMPORT_HEAP : HEAP);
  const answer = await shared.iceboxAnalysisThread.ask({ name, input }, moved);
  if ("refusal" in answer) throw new Refusal(...answer.refusal);
  if ("error" in answer) throw answer.error;
  return answer.output as TaskOutput<Name>;
}
