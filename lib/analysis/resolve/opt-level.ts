import { spanOf } from "../clean/line";
import type { Finding } from "../evidence";
import { findAll } from "../pattern";
import { outcomeAt } from "../prose/outcome";
import type { Command } from "../recognise/commands";
import { OPT_LEVELS, type OptLevel } from "../types";
import { isWithin, type Report } from "./report";

const LEVEL_FLAG =
  /(?<=^|[\s"'`=(,/[])(?:--?O=?|--?(?:plugin-opt=|lto-|iree-opt-level=)O|-C ?opt-level=|(?:default|lto)<O)([0-3sz]|fast|g)(?![\w-]|\.\w)/g;
const LEVEL_IN_WORDS = /(?<![\w/-])-?O([0-3sz])(?![\w-]|\.\w)(?<!\bOs)|(?<![\w-])-O(s)\b/g;
/** Levels that are meant for another tool in the same command. */
const FORWARDED = /(?:-X(?:compiler|ptxas|arch_host|linker)|-options)[ =]["']?$/;
/** These take their level from the driver that started them, and a pasted dump often stops short of it. */
const STARTED_BY_DRIVER = / -f?cc?1 |^\S*lld\b|linker-wrapper/;

function levelOf(letter: string | undefined): OptLevel | undefined {
  const level = letter === "fast" ? "O3" : letter === "g" ? "O1" : `O${letter}`;
  return OPT_LEVELS.find((known) => known === level);
}

function levelOfCommand(command: Command | null | undefined): Finding<OptLevel> | null {
  if (!command) return null;
  const flag = findAll(LEVEL_FLAG, command.text).findLast(
    ({ index }) => !FORWARDED.test(command.text.slice(Math.max(index - 20, 0), index)),
  );
  const value = levelOf(flag?.[1]);
  if (!flag || !value) return null;
  const start = command.start + flag.index;
  return { value, span: spanOf(command.line, start, start + flag[0].length), source: "failing command" };
}

function levelInWords(report: Report): Finding<OptLevel> | null {
  const mentions = report.segments
    .filter((line) => line.role === "prose" && line.text.includes("O") && !report.workingLines.has(line))
    .flatMap((line) => findAll(LEVEL_IN_WORDS, line.text).map((match) => ({ line, match })))
    .slice(0, 100)
    .filter(
      ({ line, match }) => line.isTitle || !report.commands.some((command) => isWithin(command, line, match.index)),
    )
    .flatMap(({ line, match }) => {
      const value = levelOf(match[1] ?? match[2]);
      const [start, end] = [match.index, match.index + match[0].length];
      const outcome = outcomeAt(line, start, end) ?? (line.isTitle ? "fails" : null);
      return value
        ? [{ value, span: spanOf(line, start, end), source: "description", outcome, isTitle: line.isTitle }]
        : [];
    });
  const failing = mentions.filter(({ outcome }) => outcome === "fails");
  const working = new Set(mentions.filter(({ outcome }) => outcome === "works").map(({ value }) => value));
  const inTitle = failing.filter(({ isTitle }) => isTitle);
  const named =
    inTitle.length > 0
      ? inTitle
      : failing.length > 0
        ? failing
        : mentions.filter(({ outcome, value }) => outcome === null && !working.has(value));
  return new Set(named.map(({ value }) => value)).size === 1 ? (named[0] ?? null) : null;
}

/** The level of the failing command, or without one the level that the author blames. */
export function resolveOptLevel(report: Report): Finding<OptLevel> | null {
  const dumped = report.crash?.command;
  if (dumped && !STARTED_BY_DRIVER.test(dumped.text)) return levelOfCommand(dumped);
  const level = levelOfCommand(dumped) ?? levelOfCommand(report.typedCommand);
  const isCommandComplete =
    dumped || (report.crash && report.typedCommand && /^(?:llc|opt)$/.test(report.typedCommand.tool.name));
  return level ?? (isCommandComplete ? null : levelInWords(report));
}
