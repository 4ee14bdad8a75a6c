import { Refusal } from "@/lib/errors";
import type { IssueRecord } from "@/lib/issues/get-issues";
import { formatCount } from "@/lib/text/format-count";
import { issueRow } from "./format-issue";
import { printableJson } from "./printable";
import { queryOfArguments } from "./query-of-arguments";
import { exitOnRefusal, fetchList } from "./remote";

async function search(words: string[], { limit, json }: { limit: string; json?: boolean }): Promise<void> {
  if (!/^[1-9]\d*$/.test(limit)) throw new Refusal("invalid", "--limit is a whole number, 1 or more.");
  const {
    items,
    total = 0,
    isCapped = false,
  } = await fetchList<IssueRecord>("/issues", { q: await queryOfArguments(words) }, Number(limit));
  if (json) return console.log(printableJson({ items, total, isCapped }));
  for (const issue of items) console.log(issueRow(issue));
  if (items.length === 0) console.error("No issue matches.");
  else if (items.length < total || isCapped)
    console.error(`${items.length} of ${formatCount(total, isCapped)}. --limit shows more.`);
}

export function searchCommand(words: string[], options: { limit: string; json?: boolean }): Promise<void> {
  return search(words, options).catch(exitOnRefusal);
}
