import { frameName } from "./frame-name";

export interface RawFrame {
  /** As the stack numbers it, where it does. */
  number: number | null;
  name: string | null;
  /** The binary or source file, with its path. */
  place: string;
  location: string | null;
  /** In the rarely run part of a function, which the linker moves away from the rest. */
  isCold: boolean;
}

interface FrameFormat {
  /** Groups: `number`, `symbol`, `place`, `offset`; or `rest`, a symbol followed by its place. */
  pattern: RegExp;
  /** Too plain a shape to trust unless a stack has begun. */
  needsOpenStack?: boolean;
}

const FORMATS: Record<string, FrameFormat> = {
  lldb: {
    pattern: /frame #(?<number>\d{1,4}): 0x[\da-f]+ (?<place>[^\s`]{1,200})`(?<symbol>.+?)(?: \+ \d+)?(?: at \S+)?$/,
  },
  pytorch: {
    pattern:
      /^frame #(?<number>\d{1,4}): (?<symbol>.{1,2000}?) \+ (?<offset>0x[\da-f]+) \(0x[\da-f]+ in (?<place>[^)]{1,400})\)/,
  },
  // A tracker that moves an issue turns "#1" into a link, "owner/repository#1".
  symbolised: { pattern: /^(?:\S{0,80} ?)?#(?<number>\d{1,4}) {1,4}0x[\da-fA-F]{4,16}(?: in)?(?: {1,4}(?<rest>.+))?$/ },
  gdbWithoutAddress: {
    pattern:
      /^[\w./-]{0,80}#(?<number>\d{1,4}) {1,3}(?<rest><signal handler called>|[\w:~(][^=]{0,2000} \((?:\)|\w{1,60}=).*)/,
  },
  trimmed: {
    pattern:
      /^#(?<number>\d{1,3}) {1,3}(?<rest>(?:\(anonymous namespace\)|\w{1,60})::\S.{0,4000}|__\w{1,60}|abort|raise)$/,
  },
  columns: {
    pattern:
      /^(?<number>\d{1,4}) {1,4}(?<place>[\w.+-]{1,100})\s{1,60}0x[\da-f]{8,16}(?: (?<symbol>.+?)(?: \+ \d+)?)?$/,
  },
  glibc: {
    pattern:
      /^(?:\d{1,3}: )?(?<place>[^\s()[\]]{1,400}) ?(?:\((?<symbol>[^\s()+]{0,4000})(?:\+(?<offset>0x[\da-f]+))?\))? ?\[0x[\da-f]{4,16}\]$/,
  },
  windows: {
    pattern:
      /^0x[\dA-F]{8,16}(?:, (?<place>[^(]{1,300})\(0x[\dA-F]+\) \+ (?<offset>0x[\dA-F]+) bytes?\(s\)| \((?:0x[\dA-F]+ ?){4}\))(?:, (?<symbol>[^+]{1,2000}) \+ 0x)?/,
  },
  abseil: { pattern: /^(?:PC: )?@ {1,12}0x[\da-f]{6,16} +(?:(?:\d+|\(unknown\)) {2})?(?<symbol>.+)/ },
  rustWithAddress: { pattern: /^(?<number>\d{1,3}): {1,12}0x[\da-f]{4,16} - (?<symbol>.+)/ },
  rust: {
    pattern: /^(?<number>\d{1,3}): (?<symbol>[\w<]\S{0,200}::.{1,2000}|rust_begin_unwind)$/,
    needsOpenStack: true,
  },
  juliaNative: { pattern: /^(?<symbol>\S.{0,2000}?) at (?<place>\S{1,400}) \(unknown line\)$/ },
  juliaUnknown: { pattern: /^unknown function \(ip: 0x[\da-f]+\)/, needsOpenStack: true },
  julia: {
    pattern: /^(?<symbol>[^\s:]\S{0,2000}|macro expansion) at (?<place>\S{1,400}:\d+)(?: \[inlined\])?$/,
    needsOpenStack: true,
  },
};
const FORMAT_ROWS = Object.values(FORMATS);

const MAY_BE_FRAME = /0x|#\d|^\d{1,3}: | at \S/;
const MAX_FRAME_LENGTH = 12_000;
const PLACE_LENGTH = 500;
const TRAILING_PLACES = [
  /(?:^| )\((?<place>[^()]+)\+(?<offset>0x[\da-f]+)\)(?: \(BuildId: \w+\))?$/,
  / (?:at|from) (?<place>\S+)$/,
  /(?:^| )(?<place>\S+:\d+):\d+$/,
  / (?<place>\S+\.\w+:\d+)$/,
];

function splitRest(rest: string): Record<string, string | undefined> {
  const tailStart = Math.max(rest.length - PLACE_LENGTH, 0);
  for (const pattern of TRAILING_PLACES) {
    const match = pattern.exec(rest.slice(tailStart));
    if (match) return { ...match.groups, symbol: rest.slice(0, tailStart + match.index).replace(/ \+ \d+$/, "") };
  }
  return { symbol: rest.replace(/ \+ \d+$/, "") };
}

/** One line of a native stack, in any of the shapes that LLVM, debuggers and run times print. */
export function readFrame(line: string, isStackOpen: boolean): RawFrame | null {
  if (!MAY_BE_FRAME.test(line)) return null;
  const text = line.slice(0, MAX_FRAME_LENGTH);
  for (const { pattern, needsOpenStack } of FORMAT_ROWS) {
    const match = needsOpenStack && !isStackOpen ? null : pattern.exec(text);
    if (!match) continue;
    const { number, rest } = match.groups ?? {};
    const { symbol, place = "", offset } = { ...match.groups, ...(rest ? splitRest(rest) : {}) };
    const file = place.slice(Math.max(place.lastIndexOf("/"), place.lastIndexOf("\\")) + 1).replace(/:0$/, "");
    return {
      number: number === undefined ? null : Number(number),
      name: symbol === "<signal handler called>" ? "__restore_rt" : symbol ? frameName(symbol) : null,
      place,
      isCold: symbol?.includes(".cold") ?? false,
      location: file ? file + (offset ? `+${offset}` : "") : null,
    };
  }
  return null;
}
