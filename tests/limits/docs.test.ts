import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/limits";
import { formatSize } from "@/lib/text/format-size";

const PAGE = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8").split("## Rates")[0];

/** The limit of each row, in the page's order. */
const ROWS = `titleLength bodyBytes labelNameLength labelDescriptionLength milestoneNameLength markdownNesting
  detailsNesting markdownParts mentionsPerPost referencesPerPost
  uploadBytes attachmentsPerPost fileNameLength fileBytesRead archiveBytes archiveFileBytes archiveEntries
  archiveNesting zstdWindowBytes archiveSeconds runInputBytes importRecordBytes importRecordValues
  queryLength queryTerms queryValues queryNesting querySightings pageSize pageBytes issuePageBytes bulkIssues
  savedSearchesPerPerson routingRules
  headerBytes requestBytes analysisBytes webhookBytes formBytes jsonNesting jsonValues heldRequestBytes
  slowBodySeconds`.split(/\s+/);

test("the docs give the figures of the code", () => {
  const stated = Array.from(PAGE.matchAll(/^\|[^|]*\| +([\d,]+(?: [KM]B)?)/gm), ([, figure], row) => [
    ROWS[row],
    figure,
  ]);
  const figureOf = (name) => (name.includes("Bytes") ? formatSize(LIMITS[name]) : LIMITS[name].toLocaleString("en"));
  expect(stated).toEqual(ROWS.map((name) => [name, figureOf(name)]));
});
