import { join } from "shlex";
import { analyze } from "@/lib/analysis/analyze";
import { maskSecrets } from "@/lib/analysis/secrets";
import { suggestTitle } from "@/lib/analysis/suggest-title";
import type { Analysis, FailureKind } from "@/lib/analysis/types";
import { printable } from "@/lib/cli/printable";
import { describeMachine } from "./describe-machine";
import type { CommandRun } from "./run-command";

export interface CrashDraft {
  title: string;
  body: string;
  analysis: Analysis;
  /** Set when the body holds only a part of it. */
  wholeLog: string | null;
}

const CRASHES: FailureKind[] = ["assertion", "unreachable", "verifier", "fatal-error", "signal"];
const LOG_LENGTH = 100_000;
const LEAD_LENGTH = 2000;

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** Null unless the compiler crashed: an error in the program is not its bug. Secrets are masked before they leave. */
export async function draftReport({ command, log }: CommandRun): Promise<CrashDraft | null> {
  const prompt = maskSecrets(printable(`$ ${join(command)}\n`)).text;
  const text = prompt + maskSecrets(printable(log)).text;
  const analysis = analyze(text);
  const crash = analysis.crashes.find(({ kind }) => CRASHES.includes(kind));
  if (!crash) return null;
  const isLong = text.length > LOG_LENGTH;
  const start = Math.max(prompt.length, text.lastIndexOf("\n", crash.span.start - LEAD_LENGTH) + 1);
  const shown = isLong ? prompt.slice(0, LOG_LENGTH) + text.slice(start, start + LOG_LENGTH) : text;
  const fields = (await describeMachine(command[0] ?? "", analysis)).filter(([, value]) => value);
  const body = [fenced(shown), ...fields.map(([name, value]) => `### ${name}\n\n${printable(value)}`)].join("\n\n");
  return {
    title: suggestTitle(analysis) ?? "The compiler crashes",
    body,
    analysis: analyze(body),
    wholeLog: isLong ? text : null,
  };
}
