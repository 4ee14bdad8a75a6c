import { type IndexHits, ISSUES_PER_TERM } from "./read-index";
import type { Term } from "./terms";

export interface RatedTerm extends Term {
  /** The square of its inverse document frequency. */
  rarity: number;
}

export interface Likeness {
  /** About the cosine of the two reports' TF-IDF vectors. */
  score: number;
  /** The shared terms, the most telling first. */
  shared: RatedTerm[];
}

const SHORTLIST = 16;
/** Keeps the few issues of a young tracker from making every term look common. */
const ASSUMED_ISSUES = 10;

/** Where the list was cut, how far back it reaches tells how often the term occurs. No count needs upkeep. */
function frequency(numbers: number[], lastNumber: number): number {
  const oldest = numbers.at(-1) ?? lastNumber;
  if (numbers.length < ISSUES_PER_TERM) return Math.max(numbers.length, 1);
  // Reports of one kind come in bursts, so a cut list is trusted only half way.
  return numbers.length * Math.sqrt(lastNumber / Math.max(lastNumber - oldest + 1, 1));
}

export function rateTerms(terms: Term[], { byTerm, lastNumber }: IndexHits): RatedTerm[] {
  return terms.map((term, index) => ({
    ...term,
    rarity: Math.log((lastNumber + ASSUMED_ISSUES) / frequency(byTerm[index] ?? [], lastNumber)) ** 2,
  }));
}

/** The issues worth comparing in full. */
export function shortlist(terms: RatedTerm[], { byTerm, bySignature }: IndexHits): number[] {
  const sums = new Map<number, number>();
  for (const [index, { weight, rarity }] of terms.entries()) {
    for (const number of byTerm[index] ?? []) sums.set(number, (sums.get(number) ?? 0) + weight * rarity);
  }
  const best = [...sums].sort(([, a], [, b]) => b - a).slice(0, SHORTLIST);
  return [...new Set([...bySignature, ...best.map(([number]) => number)])];
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The rarity of the other issue's own terms is unknown, and taken to be on average that of ours. */
export function likeness(terms: RatedTerm[], other: { keys: number[]; weights: number[] }): Likeness {
  const weights = new Map(other.keys.map((key, index) => [key, other.weights[index] ?? 0]));
  const share = ({ key, weight, rarity }: RatedTerm): number => weight * (weights.get(key) ?? 0) * rarity;
  const shared = terms.filter(({ key }) => weights.has(key)).sort((a, b) => share(b) - share(a));
  if (shared.length === 0) return { score: 0, shared };
  const squaredLength = sum(terms.map(({ weight, rarity }) => weight ** 2 * rarity));
  const sizeRatio = sum(other.weights.map((weight) => weight ** 2)) / sum(terms.map(({ weight }) => weight ** 2));
  return { score: sum(shared.map(share)) / (squaredLength * Math.sqrt(sizeRatio)), shared };
}
