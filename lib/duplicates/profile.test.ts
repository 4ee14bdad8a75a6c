import { expect, test } from "vitest";
import { analyze } from "@/lib/analysis/analyze";
import { combineFacts } from "@/lib/facts/combine-facts";
import { crashLog } from "@/lib/testing/crash-log";
import { signedCrashesOf } from "./profile";

const LINK_ERROR = "ld.lld: error: undefined symbol: launch_all";

test.each([
  ["an error under a crash is not signed", crashLog(), LINK_ERROR, ["fatal-error"]],
  ["another crash is", crashLog(), crashLog({ message: "bad lane", pass: "SROA" }), ["fatal-error", "fatal-error"]],
  ["so is an error under a report with no failure", "The build stops.", LINK_ERROR, ["diagnostic"]],
  ["and one under another error", "ld.lld: error: undefined symbol: other", LINK_ERROR, ["diagnostic", "diagnostic"]],
])("in a comment, %s", (_, report, comment, kinds) => {
  const combined = combineFacts(
    [
      { source: { type: "report" }, authorId: 1, analysis: analyze(report) },
      { source: { type: "comment", id: 1 }, authorId: 2, analysis: analyze(comment) },
    ],
    {},
  );
  expect(signedCrashesOf(combined).map(({ traits }) => traits.kind)).toEqual(kinds);
});
