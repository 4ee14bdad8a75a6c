import { type CrashDetails, crashLog } from "@/lib/testing/crash-log";

// Each marker stands in one private place, and nowhere else.

export type Markers = Record<string, string | number>;

function words<Name extends string>(prefix: string, names: Name[]): Record<Name, string> {
  return Object.fromEntries(names.map((name) => [name, `zq${prefix}${name.toLowerCase()}zq`])) as Record<Name, string>;
}

function facts(prefix: string, target: string, rocm: string): Required<CrashDetails> {
  return { target, rocm, ...words(prefix, ["pass", "message", "kernel", "frame"]) };
}

export function logOf(crash: Required<CrashDetails>): string {
  return crashLog({ ...crash, message: `no lane left for ${crash.message}`, frame: `llvm::Lowering::${crash.frame}` });
}

const OF_ISSUE = ["title", "body", "comment"] as const;

export const CONFIDENTIAL = {
  number: 7_100_001,
  ...facts("issue", "gfx1371", "9.41.3"),
  ...words("issue", [...OF_ISSUE, "oldTitle", "oldBody", "oldComment", "link", "repo", "fileName", "fileText"]),
  ...words("issue", ["runOutput", "commit"]),
  author: "zqcustomerzq",
  sighting: "gfx1372",
  fixedIn: "9.42.3",
};
/** Confidential, and closed in favour of a public issue. */
export const DUPLICATE = { number: 7_100_002, ...facts("duplicate", "gfx1373", "9.43.3"), title: "zqduplicatezq" };
/** Confidential, with the crash of a public issue on a release that has its fix. */
export const REGRESSION = { number: 7_100_003, rocm: "9.44.3", title: "zqregressionzq" };
/** Confidential, and a public issue is closed in favour of it. */
export const ORIGINAL = { number: 7_100_004, title: "zqoriginalzq" };

/** On a public issue. */
export const PRIVATE_FILE = { ...facts("file", "gfx1374", "9.45.3"), ...words("file", ["name", "text"]) };
export const PRIVATE_RUN = {
  target: "gfx1375",
  ...words("run", ["name", "source", "output", "summary", "command", "reducedName", "reducedText"]),
};
export const HIDDEN_COMMENT = { ...facts("hidden", "gfx1376", "9.46.3"), ...words("hidden", ["body", "oldBody"]) };
/** Of one admin. */
export const PERSONAL = {
  ...words("own", [
    "draftName",
    "draftText",
    "searchName",
    "searchQuery",
    "tokenName",
    "invitation",
    "rule",
    "machine",
  ]),
  email: "mail-of-insider@example.com",
  awaitedEmail: "zqawaitedzq@example.com",
};

// These are public at first.
export const WITHDRAWN_ISSUE = {
  number: 7_200_001,
  ...facts("lateissue", "gfx1471", "9.51.3"),
  ...words("lateissue", [...OF_ISSUE]),
};
/** It has the fix of a public issue's crash. */
export const WITHDRAWN_FIX = { number: 7_200_002, title: "zqlatefixzq", fixedIn: "5.52.3" };
export const WITHDRAWN_FILE = { ...facts("latefile", "gfx1472", "9.53.3"), ...words("latefile", ["name", "text"]) };
export const WITHDRAWN_COMMENT = { ...facts("latecomment", "gfx1473", "9.54.3"), body: "zqlatecommentzq" };

function listed(...groups: Markers[]): string[] {
  return groups.flatMap((group) => Object.values(group).map(String));
}

export const ALWAYS_PRIVATE = listed(
  CONFIDENTIAL,
  DUPLICATE,
  REGRESSION,
  ORIGINAL,
  PRIVATE_FILE,
  PRIVATE_RUN,
  HIDDEN_COMMENT,
  PERSONAL,
);
export const WITHDRAWN = listed(WITHDRAWN_ISSUE, WITHDRAWN_FIX, WITHDRAWN_FILE, WITHDRAWN_COMMENT);
export const PRIVATE = [...ALWAYS_PRIVATE, ...WITHDRAWN];

/** Whatever a reader may see holds this, so it also marks what a private tracker keeps from visitors. */
export const PUBLIC = "zqpubliczq";
/** It would leave an attribute, a script and a string of SQL. It fits in a label's name. */
export const MARKUP = `'"><${PUBLIC} onload=x>--;`;
