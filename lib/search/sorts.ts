/** Each sort breaks ties by number, so that paging neither drops nor repeats an issue. Numbers do not tell age once several repositories are imported. */
export const SORTS = {
  "created-desc": { label: "Newest", by: "created_at", descending: true },
  "created-asc": { label: "Oldest", by: "created_at", descending: false },
  "relevance-desc": { label: "Best match", by: "relevance", descending: true },
  "updated-desc": { label: "Recently updated", by: "updated_at", descending: true },
  "updated-asc": { label: "Least recently updated", by: "updated_at", descending: false },
  "comments-desc": { label: "Most commented", by: "comment_count", descending: true },
  "comments-asc": { label: "Least commented", by: "comment_count", descending: false },
  "sightings-desc": { label: "Most often seen", by: "failure_count", descending: true },
  "sightings-asc": { label: "Least often seen", by: "failure_count", descending: false },
} as const;

export type Sort = (typeof SORTS)[keyof typeof SORTS];
