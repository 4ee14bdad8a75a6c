import { wordsIn } from "./arguments/options";
import { formatCommand } from "./command-line";
import type { Invocation } from "./invocation";

/** lit obeys these wherever they stand, even inside a string constant. */
const LIT_KEYWORD = /(?:RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):/;

/** Leads the text with the line that makes it a lit test of a failure which ends with this status. */
export function withRunLine(text: string, { tool, options, language }: Invocation, status: number): string {
  const comment = language === "mir" ? "#" : ";";
  // Quoting does not stop lit's substitutions, which all start with a percent sign.
  const command = formatCommand({ tool, args: wordsIn(options) }).replaceAll("%", "%%");
  const runLine = `${comment} RUN: not ${status > 128 ? "--crash " : ""}${command} %s -o /dev/null\n`;
  return `${runLine}${LIT_KEYWORD.test(text) ? `${comment} END.\n` : ""}${text}`;
}
