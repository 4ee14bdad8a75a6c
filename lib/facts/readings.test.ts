import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyzeFile } from "../analysis/analyze-file";
import { suggestTitle } from "../analysis/suggest-title";
import { combineFacts } from "./combine-facts";
import { FACT_NAMES } from "./fact-names";
import { analyzeReport, collectReadings } from "./readings";

const DUMPS = new URL("../analysis/cases/dumps/", import.meta.url);

test.each(readdirSync(DUMPS).filter((name) => name.endsWith(".txt")))(
  "%s, attached under its suggested title, keeps its facts",
  (path) => {
    const analysis = analyzeFile(path, readFileSync(new URL(path, DUMPS), "utf8"));
    const readings = collectReadings({
      authorId: 1,
      report: { analysis: analyzeReport(suggestTitle(analysis) ?? "A log", ""), corrections: {} },
      comments: [],
      attachments: [
        { id: 1, uploaderId: 1, commentId: null, private: false, contents: { files: [{ path, analysis }] } },
      ],
    });
    expect(combineFacts(readings, {}).facts).toEqual(
      Object.fromEntries(FACT_NAMES.map((name) => [name, analysis[name]])),
    );
  },
);
