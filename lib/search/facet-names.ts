/** Each is also the search term that narrows to one of its values. */
export const FACET_LABELS = {
  target: "Target",
  family: "Family",
  rocm: "ROCm",
  pass: "Pass",
  kind: "Kind",
  label: "Label",
  tool: "Tool",
  author: "Author",
  assignee: "Assignee",
  milestone: "Milestone",
} as const;

export type FacetName = keyof typeof FACET_LABELS;

export const FACET_NAMES = Object.keys(FACET_LABELS) as FacetName[];

/** The ones beside the list. */
export const MAIN_FACETS = ["target", "family", "rocm", "pass", "kind", "label"] as const satisfies FacetName[];
