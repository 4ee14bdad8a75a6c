import { anyOf, sequence } from "../pattern";
import { type Line, sliceLine } from "./line";

const CLOCK = /\d\d:\d\d:\d\d(?:[.,]\d{1,9})?/;
const TIMESTAMP = sequence([/\d{4}-\d\d-\d\d[T ]/, CLOCK, /Z?:?/]);
/** A title's tag may be the only place that names the GPU or the release. */
const NO_FACT = /(?![^\]]{0,40}(?:gfx\d|sm_\d|(?:rocm|llvm|clang|\b(?:mi|rx|rtx|navi))[ -]?\d|\b[abhv][12]00\b))/;

/** What the programs that pass a log along put in front of each line. */
const PREFIXES: Record<string, RegExp> = {
  quotation: />{1,4}(?!>)|[│┃┌└]/,
  spack: /\d{1,6}(?= {4,12}[^\s|])(?! +\S+ +0x)/,
  lit: /# \|/,
  ciTimestamp: anyOf([TIMESTAMP, CLOCK]),
  githubActions: /##\[\w{1,10}\]/,
  dockerBuildStep: /#\d{1,3} \d{1,5}\.\d{1,3}(?= |$)/,
  dockerErrorReplay: /\d{1,5}\.\d{1,3}(?= (?:[ #/[]|\S{1,80}:))/,
  dockerCompose: /[a-z][\w.-]{0,40}[-_]\d{1,2} +\|/,
  nix: /[a-z][\w.+-]{1,60}>(?= |$)/,
  msbuild: /\d{1,3}>(?!&)/,
  workerProcess: /\([\w .:-]{1,40} pid=\d{1,8}(?:, ip=[\d.]{7,15})?\)/,
  pythonLogging: sequence([/(?:ERROR|WARNING|INFO|DEBUG|CRITICAL) \d\d-\d\d /, CLOCK]),
  glog: sequence([/[IWE]\d{4} /, CLOCK, / +\d+ [\w./-]{1,120}:\d+\]/]),
  tensorflow: /[IWEF] [\w./-]{1,120}:\d+\]/,
  pytest: /E(?= {3})/,
  cargo: /cargo:warning=/,
  // Subprojects, ranks, progress counters, kernel times.
  tag: sequence([/\[/, NO_FACT, /[^[\]]{1,60}\]:?(?=[\s[]|$)/]),
};

const PREFIX_RUN = sequence([/^/, `(?:\\s{0,200}(?:${anyOf(Object.values(PREFIXES)).source})){0,8}`], "i");

/** The line without prefixes and surrounding white space. */
export function stripPrefixes(line: Line): Line {
  const body = line.text.slice(PREFIX_RUN.exec(line.text)?.[0].length ?? 0).trimStart();
  const start = line.text.length - body.length;
  return sliceLine(line, start, start + body.trimEnd().length);
}
