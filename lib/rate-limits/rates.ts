import { MEBIBYTE } from "@/lib/limits";

export interface Rate {
  /** How many fit in one window. */
  points: number;
  minutes: number;
  /** Completes "Too many ...". */
  what: string;
  /** A large input costs one more point for each of these. */
  bytesPerPoint?: number;
}

const WRONG_PASSWORDS = { minutes: 15, what: "wrong passwords" };

export const RATES = {
  write: { points: 200, minutes: 10, what: "changes" },
  analysis: { points: 300, minutes: 1, what: "texts to analyse", bytesPerPoint: MEBIBYTE / 4 },
  upload: { points: 300, minutes: 60, what: "uploads", bytesPerPoint: 10 * MEBIBYTE },
  "sign-up": { points: 20, minutes: 60, what: "sign-ups from this address" },
  /** For one account from one address. The lowest, so that one stranger cannot lock the owner out. */
  guess: { points: 10, ...WRONG_PASSWORDS },
  "guess-from-address": { points: 100, ...WRONG_PASSWORDS },
  "guess-at-account": { points: 100, ...WRONG_PASSWORDS },
} satisfies Record<string, Rate>;

export type RateName = keyof typeof RATES;
