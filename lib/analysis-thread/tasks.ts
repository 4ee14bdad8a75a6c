import { analyze } from "@/lib/analysis/analyze";
import type { FileContents } from "@/lib/attachments/file-contents";
import { readContents } from "@/lib/attachments/read-contents";
import { type AnalysisRecord, analysisRecord } from "@/lib/facts/analysis-record";
import { factsOfText } from "@/lib/facts/readings";
import { type DerivedIssue, deriveIssue, type IssueTexts } from "@/lib/issues/derive-issue";

/** The work that can go to the thread. It uses no database, and takes and gives only what can be cloned. */
export const TASKS = {
  deriveIssues: (batch: IssueTexts[]): DerivedIssue[] => batch.map(deriveIssue),
  analyze: (text: string): AnalysisRecord => analysisRecord(text, analyze(text)),
  factsOfText,
  readContents: ({ name, bytes, size }: { name: string; bytes: ArrayBuffer; size: number }): Promise<FileContents> =>
    readContents(name, Buffer.from(bytes), size),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export type Question = { name: TaskName; input: unknown };
export type Answer = { output: unknown } | { error: unknown };

export async function runTask<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
  return (await TASKS[name](input as never)) as TaskOutput<Name>;
}
