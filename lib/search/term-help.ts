/** What the search box says of each term, in the order in which it offers them. */
export const TERM_HELP = {
  target: "Fails on this GPU: gfx942, MI300X, gfx11*",
  rocm: "Fails on this release: 6.2, >=6.2, 5.7..6.1",
  pass: "The failing pass, by any part of its name",
  is: "open, closed, untriaged, regression, confidential",
  label: "Has this label",
  family: "Fails on this family: CDNA3, RDNA3",
  frame: "Part of a stack frame's name",
  function: "Part of the compiled function's name",
  kind: "How it failed: assertion, signal",
  symptom: "crash, wrong-result, hang",
  "fixed-in": "The ROCm release with the fix: <=7.0.1",
  llvm: "Fails on this LLVM: 19, >=20",
  tool: "The program that failed: clang, llc",
  opt: "The optimisation level: O0",
  flag: "A notable flag: -g, -flto",
  signature: "A crash signature's id",
  has: "reproducer, label, assignee",
  no: "label, assignee, milestone, target",
  author: "Filed by: @me",
  assignee: "Assigned to: @me",
  commenter: "Commented on by",
  mentions: "Mentions this person",
  involves: "Author, assignee, commenter or mentioned",
  milestone: "In this milestone",
  reason: "Closed as: fixed, duplicate",
  state: "open or closed",
  comments: "The number of comments: >5",
  created: "Filed on: >=2026-03-01",
  updated: "Last changed on: <2026-03-01",
  closed: "Closed on: 2026-01-01..2026-03-31",
  in: "Where words count: title, body, comments",
  sort: "The order: updated, comments, sightings, relevance",
} as const;

export type TermKey = keyof typeof TERM_HELP;

export const TERM_KEYS = Object.keys(TERM_HELP) as TermKey[];
