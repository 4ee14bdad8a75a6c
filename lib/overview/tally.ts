/** A number on a chart, with the search that finds as many issues for the same viewer. */
export interface Tally {
  name: string;
  count: number;
  query: string;
}

export function mostFirst(a: Tally, b: Tally): number {
  return b.count - a.count || a.name.localeCompare(b.name, "en", { numeric: true });
}
