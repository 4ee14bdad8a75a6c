import { createInterface } from "node:readline";
import { row } from "@/lib/cli/format-analysis";
import { fixText, issueRow } from "@/lib/cli/format-issue";
import { printable, printableLine } from "@/lib/cli/printable";
import { callTracker } from "@/lib/cli/remote";
import type { Page } from "@/lib/db/cursor";
import type { Suggestion } from "@/lib/duplicates/suggestions";
import { trackerUrl } from "@/lib/settings";
import { formatSize } from "@/lib/text/format-size";
import type { ReportFile } from "./gather-files";

export interface Outgoing {
  title: string;
  body: string;
  confidential: boolean;
  files: ReportFile[];
  arePrivate: boolean;
  /** File it even if the crash is known. */
  isNew: boolean;
}

/** What the user said yes to. */
export type Consent = "report" | "sighting";

const MATCHES_SHOWN = 5;

function formatMatch(match: Suggestion): string[] {
  const likeness = match.match === "same-crash" ? "The same crash" : "Similar";
  const notes = [printableLine(`${likeness}: ${match.reasons.join("; ")}`), ...(match.fix ? [fixText(match.fix)] : [])];
  return [`  ${issueRow(match)}`, ...notes.map((note) => `          ${note}`)];
}

/** The end of input is a no. */
async function ask(question: string): Promise<boolean> {
  process.stderr.write(question);
  const lines = createInterface({ input: process.stdin });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^y(es)?$/i.test(value.trim());
}

/** Shows what is known and what would be sent, and asks. The search stores nothing. */
export async function confirmReport({
  title,
  body,
  confidential,
  files,
  arePrivate,
  isNew,
}: Outgoing): Promise<Consent | null> {
  const { items } = await callTracker<Page<Suggestion>>("/similar", { text: `${title}\n${body}` });
  const summary = [
    `\nThis would go to ${trackerUrl()}${confidential ? ", as a confidential issue" : ""}:\n`,
    printable(body).replace(/^/gm, "  | "),
    "",
    row("Title", title),
    ...files.map(({ origin, bytes }) =>
      row(arePrivate ? "Private file" : "Public file", `${origin} (${formatSize(bytes.size)})`),
    ),
    items.length > 0 ? "\nKnown issues like it:" : "\nNo known issue is like it.",
    ...items.slice(0, MATCHES_SHOWN).flatMap(formatMatch),
  ];
  console.error(summary.join("\n"));
  // The tracker adds a confidential report to no issue that everyone reads.
  const isKnown = !isNew && items.some((item) => item.match === "same-crash" && (item.confidential || !confidential));
  const question = isKnown ? "Add a sighting to the known issue? --new files another." : "Send it?";
  if (!(await ask(`\n${question} [y/N] `))) return null;
  return isKnown ? "sighting" : "report";
}
