import { analyze } from "@/lib/analysis/analyze";
import type { Analysis } from "@/lib/analysis/types";
import type { FileContents } from "@/lib/attachments/file-contents";
import type { Reading } from "./combine-facts";

/** Line 1 of a report's evidence is its title. */
export function analyzeReport(title: string, body: string): Analysis {
  return analyze(`${title}\n${body}`);
}

/** Rows as they come from the database, where the analyses are JSON. */
export interface ReadTexts {
  report: { analysis: unknown };
  comments: { id: number; analysis: unknown }[];
  attachments: { id: number; private: boolean; contents: unknown }[];
}

/** Strongest first: the report, its public files, the comments, and last what only some may see. */
export function collectReadings({ report, comments, attachments }: ReadTexts): Reading[] {
  const ofFiles = (isPrivate: boolean): Reading[] =>
    attachments
      .filter((attachment) => attachment.private === isPrivate)
      .flatMap(({ id, contents }) =>
        ((contents as FileContents | null)?.files ?? []).map(
          ({ path, analysis }): Reading => ({ source: { type: "file", id, path, private: isPrivate }, analysis }),
        ),
      );
  const ofComments = comments
    .filter(({ analysis }) => analysis !== null)
    .map(({ id, analysis }): Reading => ({ source: { type: "comment", id }, analysis: analysis as Analysis }));
  return [
    { source: { type: "report" }, analysis: report.analysis as Analysis },
    ...ofFiles(false),
    ...ofComments,
    ...ofFiles(true),
  ];
}
