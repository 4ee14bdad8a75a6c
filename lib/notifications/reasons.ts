/** Why someone is told, strongest first: a short label, and what completes "You are told because ...". */
export const REASONS = {
  mention: { label: "Mentioned", because: "you were mentioned" },
  rule: { label: "Routing rule", because: "a routing rule names you" },
  assignee: { label: "Assigned", because: "you were assigned" },
  chosen: { label: "Following", because: "you chose to follow it" },
  author: { label: "Author", because: "you opened it" },
  commenter: { label: "Commented", because: "you commented" },
  "mentioned-earlier": { label: "Mentioned earlier", because: "you were mentioned in it" },
  duplicate: { label: "Duplicate", because: "you follow one of its duplicates" },
  label: { label: "Label", because: "you follow one of its labels" },
  search: { label: "Search", because: "it matches a search that you follow" },
} as const;

export type Reason = keyof typeof REASONS;

export function strongest(reasons: Reason[]): Reason | null {
  return (Object.keys(REASONS) as Reason[]).find((reason) => reasons.includes(reason)) ?? null;
}
