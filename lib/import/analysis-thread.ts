import { on } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { type DerivedIssue, deriveIssue, type IssueTexts } from "@/lib/issues/derive-issue";
import { packageRoot } from "@/lib/package-root";

/** A thread takes as long to start as these take to read. */
const ISSUES_WITHOUT_THREAD = 100;
/** V8 collects less eagerly the more it may take. */
const HEAP = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 96 };

/** Analysis is most of an import's work. On a thread of its own, it overlaps reading and writing. */
export class AnalysisThread {
  private worker: Worker | undefined;
  private answers: AsyncIterator<DerivedIssue[][]> | undefined;
  private count = 0;

  async derive(batch: IssueTexts[]): Promise<DerivedIssue[]> {
    this.count += batch.length;
    if (batch.length === 0 || this.count <= ISSUES_WITHOUT_THREAD) return batch.map(deriveIssue);
    this.worker ??= new Worker(path.join(packageRoot(), "dist/analysis-worker.js"), { resourceLimits: HEAP });
    this.answers ??= on(this.worker, "message");
    this.worker.postMessage(batch);
    // Answers come in the order of the questions.
    const { value, done } = await this.answers.next();
    if (done) throw new Error("The analysis has stopped.");
    return value[0] ?? [];
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }
}
