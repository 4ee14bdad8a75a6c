import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import type { Viewer } from "@/lib/accounts/actor";
import { eachIssuePage, type IssueRecord } from "@/lib/issues/get-issues";
import { prepareSearch } from "./search-issues";

export const exportSchema = z.object({
  q: z.string().default(""),
  format: z.enum(["csv", "json"], "The format is csv or json.").default("json"),
});

/** A spreadsheet would turn a bare 7.10 into the number 7.1, and 6.1.2 into a date. */
function named(product: string, version: string | number | null | undefined): string {
  return version ? `${product} ${version}` : "";
}

/** The same for a title or label such as "6.10", "1/2" or "TRUE". The apostrophe is the spreadsheets' mark for text. */
function asText(text: string | null): string | null {
  return text && /^(?:[\d\s.,:/%$()-]+(?:e[+-]?\d+)?|true|false)$/i.test(text) && !text.startsWith("-")
    ? `'${text}`
    : text;
}

const COLUMNS: Record<string, (issue: IssueRecord) => string | number | null> = {
  number: ({ number }) => number,
  title: ({ title }) => asText(title),
  state: ({ state }) => state,
  reason: ({ stateReason }) => stateReason,
  targets: ({ facts }) => facts.targets.join(", "),
  rocm: ({ facts }) => named("ROCm", facts.rocmVersion),
  llvm: ({ facts }) => named("LLVM", facts.llvmMajor),
  pass: ({ facts }) => asText(facts.pass),
  kind: ({ facts }) => facts.kind,
  symptom: ({ facts }) => facts.symptom,
  message: ({ facts }) => asText(facts.message),
  "fixed in": ({ fixedIn }) =>
    [named("ROCm", fixedIn?.rocm), named("LLVM", fixedIn?.llvm), named("commit", fixedIn?.commit)]
      .filter(Boolean)
      .join(", "),
  labels: ({ labels }) => asText(labels.join(", ")),
  milestone: ({ milestone }) => asText(milestone),
  author: ({ author }) => asText(author),
  assignees: ({ assignees }) => asText(assignees.join(", ")),
  comments: ({ commentCount }) => commentCount,
  confidential: ({ confidential }) => (confidential ? "yes" : "no"),
  created: ({ createdAt }) => createdAt.toISOString(),
  updated: ({ updatedAt }) => updatedAt.toISOString(),
  url: ({ url }) => url,
};

const CSV = { escape_formulas: true, quoted_string: true, record_delimiter: "windows" } as const;

async function* asCsv(pages: AsyncIterable<IssueRecord[]>): AsyncGenerator<string> {
  // Without the byte-order mark, Excel reads UTF-8 as its local code page.
  yield stringify([Object.keys(COLUMNS)], { ...CSV, bom: true });
  for await (const page of pages)
    yield stringify(
      page.map((issue) => Object.values(COLUMNS).map((cell) => cell(issue))),
      CSV,
    );
}

async function* asJson(pages: AsyncIterable<IssueRecord[]>): AsyncGenerator<string> {
  let separator = "\n";
  yield "[";
  for await (const page of pages) {
    yield separator + page.map((issue) => JSON.stringify(issue)).join(",\n");
    separator = ",\n";
  }
  yield "\n]\n";
}

/** All matches, a page at a time. A faulty query is refused before the first byte. */
export async function exportIssues(
  viewer: Viewer,
  { q, format }: z.output<typeof exportSchema>,
): Promise<AsyncGenerator<string>> {
  const pages = eachIssuePage(viewer, await prepareSearch(viewer, q));
  return format === "csv" ? asCsv(pages) : asJson(pages);
}
