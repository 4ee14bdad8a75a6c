import { processorId, processorOfName } from "../../catalog/targets";
import { anyOf, findAll, sequence } from "../pattern";
import { oncePerLine } from "../segment/once-per-line";
import type { Segment } from "../segment/segment";

export interface TargetMention {
  id: string;
  /** Such as "xnack-". */
  features: string[];
  start: number;
  end: number;
  /** A product or code name, which says what card is installed rather than what was compiled for. */
  isName: boolean;
}

interface TargetFormat {
  pattern: RegExp;
  resolve: (match: RegExpExecArray) => string | null;
  isName?: boolean;
  /** The line must also match this, because the name has other meanings. */
  context?: RegExp;
  /** Prose supplies that context: no register or DAG node is written there in capitals. */
  isSafeInProse?: boolean;
}

const word = (body: RegExp, flags = "gi"): RegExp => sequence([/(?<![A-Za-z\d])/, body, /(?![A-Za-z\d])/], flags);
/** People add a plural, and drop the last letters where only one product has the number: MI100s, MI355, RX 7900. */
function byName([name]: RegExpExecArray): string | null {
  const spellings = [name, name.replace(/s$/, ""), `${name}X`, `${name} XT`];
  return spellings.map(processorOfName).find((id) => id !== null) ?? null;
}

const capability = ([, major, minor, variant]: RegExpExecArray): string | null =>
  processorId(`sm_${major}${minor}${variant ?? ""}`);

/** Tries the longest name first: the tables know the RTX 4070 but not every SUPER and Ti of it. */
function byNvidiaProduct(match: RegExpExecArray): string | null {
  const name = match[0].replace(/ ?super$/i, "");
  return processorOfName(name) ?? processorOfName(name.replace(/ ?ti$/i, ""));
}

const GPU_WORDS = /gpu|radeon|amd|graphics|card|board|device|vram|rocm|\bDRM\b|apu|显卡/i;
const NVIDIA_WORDS = /nvidia|tesla|gpu|cuda|device|sxm|pcie/i;
const OLD_CODE_NAME =
  /tahiti|pitcairn|verde|hainan|oland|kaveri|hawaii|kabini|mullins|bonaire|carrizo|iceland|tonga(?:pro)?|fiji|stoney|polaris ?1[012]/;
const PLACE_OR_PERSON = anyOf([
  OLD_CODE_NAME,
  /raven|picasso|renoir|lucienne|cezanne|barcelo|arcturus|aldebaran|van ?gogh|rembrandt|raphael|mendocino|phoenix/,
]);

const FORMATS: TargetFormat[] = [
  {
    pattern: word(/gfx(?:\d{1,2}(?:-\d)?-generic|[- ]?\d{2,3}[\da-f](?:-strict)?)(?!-insts)/),
    resolve: ([id]) => processorId(id.replace(/^gfx[- ]/i, "gfx")),
  },
  { pattern: word(/(?:sm|compute)[_-]?(\d{1,2})(\d)([af])?/), resolve: capability },
  { pattern: word(/amdgpu(\d{1,2})\.(\d[\da-f])/), resolve: ([, major, rest]) => processorId(`gfx${major}${rest}`) },
  {
    pattern: /(?<=(?:cpu|arch|target)["']?[= ]["']?)[a-z]{4,8}(?:1[01])?\b/g,
    resolve: ([name]) => (OLD_CODE_NAME.test(name) ? processorOfName(name) : null),
  },
  {
    pattern: /(?<=-gfxip[= ])(\d{1,2})\.(\d)\.(\d)\b/g,
    resolve: ([, major, minor, stepping]) => processorId(`gfx${major}${minor}${stepping}`),
  },
  { pattern: /(?<=ARCH_)(?:VEGA|NAVI)(\d{2,3}[\dA])\b/g, resolve: ([, id]) => processorId(`gfx${id}`) },
  {
    pattern: /(?<=ARCH_)(?:KEPLER|MAXWELL|PASCAL|VOLTA|TURING|AMPERE|ADA|HOPPER|BLACKWELL)(\d{1,2})(\d)\b/g,
    resolve: capability,
  },
  {
    pattern:
      /\b(?:cuda:|compute-capability=|CUDA_ARCHITECTURES="?|backend='cuda', arch=|gpu=cc)(\d{1,2})(\d)(a)?\b(?![;.])/g,
    resolve: capability,
  },
  {
    pattern:
      /\b(?:compute[ _]capability|cuda capability|\bCC)\W{1,3}(\d{1,2})(?:\.|, )(\d)\b(?!\+| (?:or|and) (?:higher|above|later|newer))/gi,
    resolve: capability,
    isName: true,
  },

  { pattern: word(/MI[- ]?\d{2,3}[AXP]?s?/), resolve: byName, isName: true },
  {
    pattern: word(/RX[- ]?\d{3,4}(?: ?(?:XTX|XT|GRE)|[MS](?: XT)?)?|\d{4} ?(?:XTX|XT|GRE)/),
    resolve: byName,
    isName: true,
  },
  {
    pattern: word(
      /(?:Radeon ?(?:Pro )?|Pro )VII|Vega ?(?:56|64|Frontier Edition)|R[79] (?:\d{3}X?|Nano|Fury(?: X)?)|[WR][5-9]\d00[DMS]?|WX ?\d{4}|BC-250|Steam Deck/,
    ),
    resolve: byName,
    isName: true,
  },
  {
    pattern: word(
      /Navi ?\d\d|Strix[ -](?:Halo|Point)|(?:Krackan|Hawk) Point|Sienna[ _]Cichlid|Navy[ _]Flounder|Dimgrey[ _]Cavefish|Beige[ _]Goby|Vega ?[12]0(?! Graphics)|Ryzen AI (?:Max\+?|\d)(?: HX)?(?: PRO)? \d{3}/,
    ),
    resolve: byName,
    isName: true,
  },
  {
    pattern: word(/[6-8]\d0M|80\d[05]S|V[567][12]0/),
    resolve: byName,
    isName: true,
    context: /radeon|gpu|graphics|amd|apu|rocm|\b(?:my|an?) \d{3,4}[MS]\b(?! param| model)/i,
  },
  { pattern: word(/Polaris/), resolve: () => processorOfName("Polaris 10"), isName: true, context: GPU_WORDS },
  { pattern: word(PLACE_OR_PERSON), resolve: byName, isName: true, context: GPU_WORDS },
  {
    pattern: word(
      /(?:Quadro )?(?:RTX|GTX)[- ]?(?:PRO |A)?\d{3,4}(?: Ada| ?Ti)?(?: ?Super)?|G[BH][123]00|GB10|DGX Spark|TITAN (?:V|Xp|RTX)|Jetson (?:AGX )?(?:Orin|Xavier|Nano|TX2)(?: NX| Nano)?/,
    ),
    resolve: byNvidiaProduct,
    isName: true,
  },
  {
    pattern: word(/[ABHV][1238]00s?|H20|L20|L40S?|A[2456]000/, "g"),
    resolve: (match) => byName(match) ?? processorOfName(`RTX ${match[0]}`),
    isName: true,
    context: NVIDIA_WORDS,
    isSafeInProse: true,
  },
  {
    pattern: word(/T4|L4|A[134]0|P100|P40|K80/, "g"),
    resolve: byName,
    isName: true,
    context: /nvidia|tesla|gpu|colab|\b(?:on|an?|my|our) [A-Z]\d/i,
  },
  {
    pattern:
      /\b[1-5]0[5-9]0 ?(?:Ti|Super)\b|(?<=\b(?:an?|my|our|on|x|NVIDIA|GeForce|GPU:) )[2-5]0[5-9]0\b(?![.,]\d| [a-z]+s\b)/gi,
    resolve: ([number]) => processorOfName(`${number.startsWith("1") ? "GTX" : "RTX"} ${number.slice(0, 4)}`),
    isName: true,
  },
];

const MAY_NAME_TARGET = sequence([/(?<![a-z\d])/, anyOf(FORMATS.map(({ pattern }) => pattern))], "i");
const FEATURES = /^(?::(?:sramecc|xnack)[+-])+|^(?:\+(?:xnack|sram-?ecc))+/;
const MAX_MENTIONS_PER_LINE = 64;

function featuresAfter(text: string, end: number): string[] {
  const suffix = FEATURES.exec(text.slice(end, end + 40))?.[0] ?? "";
  return suffix.startsWith("+")
    ? suffix
        .slice(1)
        .split("+")
        .map((feature) => `${feature.replace("-", "")}+`)
    : suffix.split(":").slice(1);
}

/** A quick test that most texts without a GPU fail. */
export function mayNameTarget(text: string): boolean {
  return MAY_NAME_TARGET.test(text);
}

function readTargetMentions({ text, role, field }: Segment): TargetMention[] {
  if (!mayNameTarget(text)) return [];
  const mentions: TargetMention[] = [];
  for (const { pattern, resolve, isName = false, context, isSafeInProse } of FORMATS) {
    const matches = findAll(pattern, text).slice(0, MAX_MENTIONS_PER_LINE);
    if (matches.length === 0) continue;
    if (context && field !== "gpu" && !(role === "prose" && isSafeInProse) && !context.test(text)) continue;
    for (const match of matches) {
      const [start, end] = [match.index, match.index + match[0].length];
      const id = resolve(match);
      if (!id || mentions.some((other) => other.start < end && start < other.end)) continue;
      mentions.push({ id, features: featuresAfter(text, end), start, end, isName });
    }
  }
  return mentions.sort((a, b) => a.start - b.start);
}

/** Every GPU that a line names, in order, whatever the line says of it. */
export const findTargetMentions: (line: Segment) => TargetMention[] = oncePerLine(readTargetMentions);
