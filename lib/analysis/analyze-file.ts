import { analyze, analyzeSegments } from "./analyze";
import { clean } from "./clean/clean";
import { type Segment, segment } from "./segment/segment";
import type { Analysis } from "./types";

const CRASH_SCRIPT = /^\ufeff?# Crash reproducer for /;
const COMPILED_EXTENSION = /\.(?:ll|llir|mir|mlir|ttir|ttgir|ptx|s|amdgcn)(?:\.txt)?$/i;
const SOURCE_EXTENSION =
  /\.(?:c|cc|cpp|cxx|cu|cuh|hip|h|hh|hpp|inc|cl|i|ii|cui|hipi|f|f\d\d|py|jl|rs|zig|glsl|hlsl|wgsl|comp|frag|vert|cmake|sh)(?:\.txt)?$|(?:^|\/)(?:CMakeLists\.txt|Makefile|Dockerfile)$/i;
/** For files whose name does not say what they are. */
const STARTS_AS_IR = /^\ufeff?\s{0,100}(?:; ModuleID|source_filename =|target (?:datalayout|triple) =)/;
const STARTS_AS_SOURCE = /^\ufeff?\s{0,100}(?:# \d+ "|#include\b|#pragma\b|\/\/ |\/\*)/;

/** The lines in which IR and assembly say what they were compiled for and by, and a test says how it is run. */
const DECLARATION =
  /^attributes #\d+ = .*"target-cpu"|^!\d+ = !\{!".{0,20}[cf]lang version|^\.(?:amdgcn_target|target|ident)\s|^(?:;|\/\/|#) RUN:|^module attributes|executable\.target</;

function asOutput(lines: Segment[]): Segment[] {
  return lines.map((line, index) => ({ ...line, index, role: "output", isTitle: false, field: null }));
}

/** The script holds the driver's arguments and, last, the command that crashed. */
function crashScriptLines(text: string): Segment[] {
  const lines = segment(clean(text)).filter((line) => line.text !== "");
  const command = lines.findLast((line) => !line.text.startsWith("#"));
  return asOutput(lines.filter((line, index) => index === 0 || line === command));
}

/** Reads an attached text file by its kind. Source code gives no facts: its comments and strings are not events. */
export function analyzeFile(name: string, text: string): Analysis {
  if (CRASH_SCRIPT.test(text)) return analyzeSegments(text, crashScriptLines(text));
  if (COMPILED_EXTENSION.test(name) || STARTS_AS_IR.test(text)) {
    return analyzeSegments(text, asOutput(segment(clean(text)).filter((line) => DECLARATION.test(line.text))));
  }
  const isSource = SOURCE_EXTENSION.test(name) || (STARTS_AS_SOURCE.test(text) && !/\.(?:log|out|err)$/i.test(name));
  return analyze(isSource ? "" : text);
}
