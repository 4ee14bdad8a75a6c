import type { Outcome } from "./cues";

/** What the words just before a name say of it. */
export interface LeadIn {
  pattern: RegExp;
  outcome: Outcome;
  /** The sentence's verdict is about another name: the release that was moved to, the GPU compared with. */
  isExempt: boolean;
}

const MOVING_ON = "(?:upgrad|updat|mov|switch|migrat|bump|went|going|chang|swapp|came|coming)\\w*";
const MOVING_BACK = "(?:downgrad|revert|roll\\w* ?back|(?:go|went|switch|mov|fall|fell)\\w* back|pinn)\\w*";
export const MOVING = new RegExp(`\\b(?:${MOVING_ON}|${MOVING_BACK})`);

const near = (words: string): RegExp => new RegExp(`\\b${words} (?:(?!to )[a-z+-]{1,12}[ /-]){0,3}?$`);

const LEAD_INS: LeadIn[] = [
  { pattern: near("until (?:i|we|they) \\w+"), outcome: "fails", isExempt: true },
  { pattern: near(`${MOVING_BACK}(?: \\S+){0,3} from`), outcome: "fails", isExempt: true },
  { pattern: near(`(?:${MOVING_ON}|regress\\w+)(?: \\S+){0,3} from`), outcome: "aside", isExempt: true },
  { pattern: near("(?:replac|swapp)(?:ed|ing) (?:out )?(?:my|our|the|an?)"), outcome: "aside", isExempt: true },
  {
    pattern: near("(?:(?:tuned|written|designed|meant|intended) for|(?:ported|copied|taken) from)"),
    outcome: "aside",
    isExempt: false,
  },
  { pattern: near("(?:treat|pos|report|identif)\\w*(?: it| itself)? (?:as|like)"), outcome: "aside", isExempt: false },
  { pattern: near("(?:was|were|used to be) on"), outcome: "aside", isExempt: false },
  {
    pattern: near("(?:instead of|rather than|compared (?:to|with)|than|prior to|before|until|versus|vs\\.?)"),
    outcome: "aside",
    isExempt: true,
  },
  {
    pattern: /\b(?:overrid|masquerad|spoof|pretend|emulat)\w*(?: (?:it|to|as|be|with)){0,3} $/,
    outcome: "aside",
    isExempt: true,
  },
  { pattern: near("(?:requires?|needs?|at least)"), outcome: "aside", isExempt: false },
  { pattern: near(`${MOVING_BACK}(?: \\S+){0,5} (?:to|at)`), outcome: "works", isExempt: false },
  {
    pattern: near(`(?:${MOVING_ON}(?: \\S+){0,5} to|since|starting (?:with|from|in))`),
    outcome: "fails",
    isExempt: false,
  },
];

/** The lead-in that ends the lower-case words before a name, if any. */
export function findLeadIn(before: string): LeadIn | undefined {
  return LEAD_INS.find(({ pattern }) => pattern.test(before));
}
