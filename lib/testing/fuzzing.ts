import fc from "fast-check";

/** Seeded and quick. FUZZ_SEED picks other cases, and FUZZ_TIMES multiplies their number. */
export function fuzzRuns(count: number): { seed: number; numRuns: number } {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: count * Number(process.env.FUZZ_TIMES ?? 1) };
}

/** What tends to break storing, slicing, changes of letter case and look-ups in objects. */
export const AWKWARD_TEXTS = [
  ...["", " ", "\n", "\r", "\t", "\0", "\ud800", "\udc00", "😀", "漢", "İ", "ß", "Σ", "\u0301", "\u2028", "\ufeff"],
  ...["'", '"', "\\", "%", "_", "\x1b[", "\x1b[1m", "\\u0000", "constructor", "__proto__", "toString"],
  ...["0", "-1", "1e9", "2147483648", "9".repeat(25), "999.999.999"],
];

/** One of the texts, with stretches cut out, repeated, or replaced by a piece. */
export function mutated(texts: string[], piece: fc.Arbitrary<string>): fc.Arbitrary<string> {
  // Without a bias, which would crowd the edits at the two ends.
  const edit = fc.record({
    place: fc.noBias(fc.nat(100_000)),
    length: fc.oneof(fc.nat(3), fc.nat(200)),
    repeats: fc.constantFrom(0, 0, 1, 1, 2, 40),
    piece,
  });
  return fc.tuple(fc.noBias(fc.constantFrom(...texts)), fc.array(edit, { maxLength: 8 })).map(([original, edits]) =>
    edits.reduce((text, { place, length, repeats, piece }) => {
      const start = place % (text.length + 1);
      return (
        text.slice(0, start) + text.slice(start, start + length).repeat(repeats) + piece + text.slice(start + length)
      );
    }, original),
  );
}
