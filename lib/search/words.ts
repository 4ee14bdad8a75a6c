import { createHash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import { stemmer } from "stemmer";

// Chinese and Japanese have no spaces, so each character is a word and a phrase finds the rest.
const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const LETTERS = String.raw`[[\p{L}\p{M}\p{N}_]--${IDEOGRAPH}]{1,4000}`;
const VERSION_TAIL = String.raw`(?:(?<=\d)\.\d\w{0,20}){0,4}`;
const WORD = new RegExp(`${IDEOGRAPH}|${LETTERS}${VERSION_TAIL}`, "gv");

/** Normalising sorts a run of accents in quadratic time. No language needs more than 30 in a row (Unicode's UAX 15). */
const EXCESS_MARKS = /(\p{M}{30})\p{M}+/gu;

const ADDRESS = /^0x[\da-f]{6,}$/i;
const PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+(?:\.\d+)*/gu;
const COMPOUND = /_|\p{L}\p{Lu}\p{Ll}|\p{Ll}\p{Lu}/u;

const MIN_PART_LENGTH = 3;
const LONG_WORD_LENGTH = 12;
/** A B-tree key must fit in a third of a page, and mangled names do not. */
const MAX_LEXEME_LENGTH = 100;

/** The words of a text as typed. Addresses differ in every dump, so they are left out. */
export function wordsOf(text: string): string[] {
  const plain = stripVTControlCharacters(text).replace(EXCESS_MARKS, "$1").normalize();
  return (plain.match(WORD) ?? []).filter((word) => !ADDRESS.test(word));
}

/** The form in which a word is indexed and looked up. */
export function lexemeOf(word: string): string {
  const lower = word.toLowerCase();
  if (lower.length > MAX_LEXEME_LENGTH) return createHash("sha1").update(lower).digest("hex");
  return /^[a-z]+$/.test(lower) ? stemmer(lower) : lower;
}

/** What else finds a word: "emit" and "Prologue" find emitPrologue, and 6.4 finds rocm6.4.1. */
export function partsOf(word: string): string[] {
  const parts = [...word.split("_"), ...(word.match(PART) ?? [])];
  const minorVersions = parts.flatMap((part) => /^\d+\.\d+(?=\.)/.exec(part) ?? []);
  return [...parts, ...minorVersions].filter((part) => part.length >= MIN_PART_LENGTH);
}

/** Symbols are also found by any fragment. */
export function isSymbol(word: string): boolean {
  return word.length >= LONG_WORD_LENGTH || COMPOUND.test(word);
}
