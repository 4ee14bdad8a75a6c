import type { Verdict } from "../prose/cues";
import { findMentions, type Mention } from "../prose/mentions";
import type { Statement } from "../prose/statements";
import { type Segment, SHELL_PROMPT } from "../segment/segment";
import { valuesOn } from "./setups";

const MAX_OUTPUT_LINES = 40;
const RESULT =
  /^\W*(?:(?:all |\d+ )?tests? )?(?:(passed|pass|ok|success)|failed|fail|mismatch|segmentation fault|aborted)\b/i;
const OUTPUT_FILE = / -o ?(\S+)/;
const PROGRAM = /(?:^|&& |; )(?:\w+=\S+ )*\.\/(\S+)/;

function resultOf(output: Segment[]): Verdict | null {
  const results = output.flatMap(({ text }) => {
    const result = RESULT.exec(text);
    return result ? [result[1] !== undefined] : [];
  });
  return results.length === 0 ? null : results.every(Boolean) ? "works" : "fails";
}

/** The programs that a terminal log runs to a result, each with the compiler and level that built it. */
export function readRuns(segments: Segment[]): Statement[] {
  const prompts = segments.filter(({ role, text }) => role === "output" && SHELL_PROMPT.test(text)).slice(0, 200);
  const builds = new Map<string, Segment>();
  return prompts.flatMap((line, position): Statement[] => {
    const command = line.text.replace(SHELL_PROMPT, "");
    const program = PROGRAM.exec(command)?.[1];
    if (/\.(?:c|cc|cpp|cu|hip|f90)\b/.test(command))
      builds.set(OUTPUT_FILE.exec(command)?.[1]?.replace("./", "") ?? "a.out", line);
    if (!program) return [];
    const end = Math.min(prompts[position + 1]?.index ?? Infinity, line.index + MAX_OUTPUT_LINES);
    const output = segments.slice(line.index + 1, end).filter(({ block }) => block === line.block);
    const outcome = resultOf(output);
    if (!outcome) return [];
    const built = findMentions(builds.get(program) ?? line);
    const device = output
      .flatMap((printed): Mention[] => findMentions(printed))
      .filter(({ axis }) => axis === "target");
    const compiledFor = built.filter(({ axis }) => axis === "target");
    const target = [compiledFor, device].find((names) => valuesOn("target", names).length === 1) ?? [];
    return [{ outcome, mentions: [...built.filter(({ axis }) => axis !== "target"), ...target] }];
  });
}
