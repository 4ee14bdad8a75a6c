import { quote, split } from "shlex";
import { Refusal } from "@/lib/errors";
import type { Command, Tool } from "./types";

const PROGRAM = /(?:^|[/\\])(?:(llc|opt)|(?:amd)?clang(?:\+\+)?|hipcc)(?:-[\d.]+)?(?:\.exe|\.bin)?$/;

/** Longer than any -cc1 line. */
const MAX_LENGTH = 50_000;

export function toolOf(program: string): Tool | null {
  const match = PROGRAM.exec(program);
  return match && ((match[1] as Tool | undefined) ?? "clang");
}

/** The words of a command that a log printed, perhaps without quoting them. */
export function wordsOf(printed: string): string[] {
  const line = printed.slice(0, MAX_LENGTH);
  try {
    return split(line);
  } catch {
    return line.trim().split(/\s+/);
  }
}

/** Reads a typed command. Quotes group words as in a shell, and nothing is expanded. */
export function parseCommandLine(line: string): Command {
  if (line.length > MAX_LENGTH) throw new Refusal("invalid", "The command is too long.");
  let words: string[];
  try {
    words = split(line);
  } catch {
    throw new Refusal("invalid", "The command has a quote that is not closed, or ends in a backslash.");
  }
  const [program = "", ...args] = words;
  const tool = toolOf(program);
  if (!tool) throw new Refusal("invalid", "Start the command with llc, opt or clang.");
  return { tool, args };
}

export function formatCommand({ tool, args }: Command): string {
  const isPlain = (word: string): boolean => /^(?:[\w@%+=:,./-]|\{(?:file|target)\})+$/.test(word);
  return [tool, ...args.map((word) => (isPlain(word) ? word : quote(word)))].join(" ");
}
