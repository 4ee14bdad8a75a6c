import { anyOf } from "@/lib/analysis/pattern";
import { hash32 } from "@/lib/analysis/signature/hash";
import { inputFileOf, tellingName } from "@/lib/analysis/signature/input-names";
import { withoutPlace } from "@/lib/analysis/signature/mask-message";
import { DISPATCHER } from "@/lib/analysis/signature/read-stack";
import type { SignedCrash } from "@/lib/analysis/signature/sign-crash";
import type { CombinedFacts } from "@/lib/facts/combine-facts";
import { isSymbol, lexemeOf, partsOf, wordsOf } from "@/lib/search/words";
import { STOP_WORDS } from "./stop-words";

export interface Term {
  key: number;
  /** How much its place in the report makes it count, before its rarity is known. */
  weight: number;
  /** As the report has it. Empty for a fact or a part of a word, which no reason quotes. */
  word: string;
}

const WEIGHTS = { signature: 10, message: 7, title: 7, frame: 7, fact: 6, symbol: 6, prose: 4, part: 3, output: 2 };
/** Bounds the rows that an issue writes and the ranges that a look-up reads. */
const MAX_TERMS = 80;
const MAX_TEXT_LENGTH = 12_000;
const MAX_LINE_LENGTH = 1000;
const MAX_WORD_LENGTH = 60;
const FRAMES = 5;

/** Lines that the facts cover, or that every dump has. */
const BOILERPLATE = anyOf([
  /#\d+ +0x|^\W*\d+ +\S+ +0x|\b0x[\da-f]+: \w|^File "/,
  /PLEASE |Stack dump|Program arguments|Running pass|parser at end|Code generation$/,
  /diagnostic msg|clang version \d.*\(http|unable to execute command|Thread model|InstalledDir|frontend command|Preprocessed source/,
  /<unknown>:0|overriding the module target|CUDA version is newer|errors? generated|^(?:Aborted|Segmentation fault)\b/,
  /^#{1,4} |^_No response_$/,
]);
const INTRINSIC = /\bllvm(?:\.\w+){2,8}/g;
const IDEOGRAPH_PAIR = /\p{sc=Han}{2}/gu;
const NOT_A_WORD = /^(?:\d|[\da-f]{8,}$|.{0,2}$)/;
const TYPE = /^v?\d*(?:[if]|bf|fp)\d+$/;

class TermSet {
  readonly terms = new Map<string, Term>();
  private readonly seen = new Map<string, number>();

  add(lexeme: string, weight: number, word = ""): void {
    const known = this.terms.get(lexeme);
    if (STOP_WORDS.has(lexeme) || (known && known.weight >= weight)) return;
    this.terms.set(lexeme, { key: hash32(lexeme), weight, word: word.slice(0, MAX_WORD_LENGTH).toWellFormed() });
  }

  addText(text: string | null, weight: number): void {
    if (!text) return;
    for (const name of text.match(INTRINSIC) ?? []) this.add(name, Math.max(weight, WEIGHTS.symbol), name);
    for (const pair of text.match(IDEOGRAPH_PAIR) ?? []) this.add(pair, weight, pair);
    for (const word of wordsOf(text)) this.addWord(word, weight);
  }

  private addWord(word: string, weight: number): void {
    if (NOT_A_WORD.test(word) || (this.seen.get(word) ?? 0) >= weight) return;
    this.seen.set(word, weight);
    // A processor counts once, as a fact, and only if the report fails on it.
    if (/^(?:gfx|sm_)\d/i.test(word)) return;
    const isName = isSymbol(word) || TYPE.test(word);
    this.add(lexemeOf(word), isName ? Math.max(weight, Math.min(weight + 2, WEIGHTS.symbol)) : weight, word);
    if (!isName || weight < WEIGHTS.prose || word.startsWith("_Z")) return;
    for (const part of partsOf(word)) if (!NOT_A_WORD.test(part)) this.add(lexemeOf(part), WEIGHTS.part);
  }
}

function addBody(set: TermSet, body: string): void {
  let isFenced = false;
  for (const whole of body.slice(0, MAX_TEXT_LENGTH).split(/\n|<br>/)) {
    const line = whole.slice(0, MAX_LINE_LENGTH).trim();
    if (/^(?:```|~~~)/.test(line)) isFenced = !isFenced;
    else if (!BOILERPLATE.test(line)) {
      const isOutput = isFenced || /^[$%]| = |\w\/\w+\/\w| --?[a-z].* --?[a-z]/.test(line);
      set.addText(line, isOutput ? WEIGHTS.output : WEIGHTS.prose);
    }
  }
}

function addCrash(set: TermSet, { signatures, traits }: SignedCrash): void {
  // Specific signatures have an index of their own. As terms, more than one would only drown the rest.
  const wide = signatures.filter(({ isSpecific }, index) => index === 0 || !isSpecific);
  for (const { id } of wide) set.add(`signature:${id}`, WEIGHTS.signature);
  if (traits.backEnd) set.add(`back-end:${traits.backEnd}`, WEIGHTS.prose);
  if (traits.pass) set.add(`pass:${traits.pass}`, WEIGHTS.fact);
  // One version's segfault is often the next one's fatal error, with only the place in common.
  if (traits.pass && traits.frames[0]) set.add(`place:${traits.pass}:${traits.frames[0]}`, WEIGHTS.signature);
  if (traits.file) set.addText(traits.file, WEIGHTS.fact);
  for (const [depth, frame] of traits.frames.slice(0, FRAMES).entries()) {
    // Class and method apart, as prose names them.
    const [method = "", owner] = frame.split("::").reverse();
    set.add(lexemeOf(method), WEIGHTS.frame - depth, depth === 0 && !DISPATCHER.test(frame) ? method : "");
    if (owner) set.add(lexemeOf(owner), WEIGHTS.frame - depth);
  }
}

/** The words, symbols and facts by which a report is compared, the weightiest first. */
export function termsOf(title: string, body: string, combined: CombinedFacts, crashes: SignedCrash[]): Term[] {
  const { facts } = combined;
  const set = new TermSet();
  for (const crash of crashes) addCrash(set, crash);
  for (const [index, { kind, message, subject }] of combined.crashes.slice(0, 3).entries()) {
    const words = index === 0 ? facts.message : message;
    // The reporter of a signal chooses its wording, not the defect.
    if (kind !== "signal") set.addText(words && withoutPlace(words), index === 0 ? WEIGHTS.message : WEIGHTS.prose);
    set.addText(subject, WEIGHTS.fact);
  }
  // Versions may fail on one program in unrelated words.
  for (const name of [tellingName(facts.function), inputFileOf(combined.details.command)]) {
    if (name) set.add(lexemeOf(name), WEIGHTS.signature, name);
  }
  set.addText(facts.pass, WEIGHTS.part);
  for (const target of facts.targets.slice(0, 3)) set.add(`target:${target}`, WEIGHTS.part);
  for (const name of ["symptom", "tool", "rocmVersion", "optLevel"] as const) {
    if (facts[name]) set.add(`${name}:${facts[name]}`, WEIGHTS.part);
  }
  // A pasted log has its command line for a title.
  set.addText(title, /^[$%] /.test(title) ? WEIGHTS.part : WEIGHTS.title);
  addBody(set, body);
  const byKey = new Map([...set.terms.values()].map((term) => [term.key, term]));
  return [...byKey.values()].sort((a, b) => b.weight - a.weight).slice(0, MAX_TERMS);
}
