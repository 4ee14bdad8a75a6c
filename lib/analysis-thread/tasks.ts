import { analyze } from "@/lib/analysis/analyze";
import type { FileContents } from "@/lib/attachments/file-contents";
import { readContents } from "@/lib/attachments/read-contents";
import type { ErrorCode } from "@/lib/errors";
import { type AnalysisRecord, analysisRecord } from "@/lib/facts/analysis-record";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { factsOfText } from "@/lib/facts/readings";
import { type DerivedIssue, deriveIssue, type IssueTexts } from "@/lib/issues/derive-issue";
import { LIMITS } from "@/lib/limits";
import { type SentText, textOf } from "./sent-text";

/** The work that can go to the thread. It uses no database, and takes and gives only what can be cloned. */
const TASKS = {
  deriveIssues: (batch: IssueTexts[]): DerivedIssue[] => batch.map(deriveIssue),
  analyze(sent: SentText): AnalysisRecord {
    const text = textOf(sent);
    return analysisRecord(text, analyze(text));
  },
  /** With as much of the text as a report holds. */
  readFacts(sent: SentText): { start: string; facts: CombinedFacts } {
    const text = textOf(sent);
    return { start: text.slice(0, LIMITS.bodyBytes), facts: factsOfText(text) };
  },
  readContents: ({ name, bytes, size }: { name: string; bytes: ArrayBuffer; size: number }): Promise<FileContents> =>
    readContents(name, Buffer.from(bytes), size),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export type Question = { name: TaskName; input: unknown };
export type Answer = { output: unknown } | { refusal: [ErrorCode, string] } | { error: unknown };

export async function runTask<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
  return (await TASKS[name](input as never)) as TaskOutput<Name>;
}
