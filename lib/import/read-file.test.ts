import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { LIMITS, MEBIBYTE } from "@/lib/limits";
import { ghComment, ghIssue, restComment, restIssue } from "@/lib/testing/github-records";
import { readRecords } from "./read-file";

async function read(content: string | Buffer, repositoryUrl?: string) {
  const bytes = Buffer.from(content);
  // Small chunks, so that characters, escapes and records are cut everywhere.
  const chunks = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, at) => bytes.subarray(at * 7, at * 7 + 7));
  const records = [];
  for await (const record of readRecords("f.json", Readable.from(chunks), repositoryUrl)) records.push(record);
  return records;
}

async function readIssue(record: object) {
  const [first] = await read(JSON.stringify(record));
  if (first?.type !== "issue") throw new Error(JSON.stringify(first));
  return first.issue;
}

const issues = [1, 2, 3].map((number) =>
  ghIssue("acme/cc", number, { body: 'ü 内核 🙂 "}{" \\\r\n{[', comments: [ghComment(number, "Same.")] }),
);
const lines = issues.map((issue) => JSON.stringify(issue));

test.each(
  Object.entries({
    "one array": JSON.stringify(issues),
    "pretty-printed": JSON.stringify(issues, null, 2),
    "pretty-printed with CRLF": JSON.stringify(issues, null, "\t").replaceAll("\n", "\r\n"),
    "pretty-printed objects": issues.map((issue) => JSON.stringify(issue, null, 2)).join("\n"),
    "a record a line in an array": `[\n${lines.join(",\n")}\n]`,
    "pages back to back": `[${lines[0]},${lines[1]}][${lines[2]}][]`,
    "an array of pages": `[[${lines[0]}],[${lines[1]},${lines[2]}]]`,
    "a search's answer": JSON.stringify({ total_count: 3, items: issues }),
    "a byte-order mark, CRLF and blank lines": `\ufeff\r\n${lines.join("\r\n \r\n")}\r\n\r\n`,
    "UTF-16": Buffer.from(`\ufeff${lines.join("\r\n")}`, "utf16le"),
  }),
)("%s reads like JSON Lines", async (_shape, content) => {
  const clean = await read(lines.join("\n"));
  expect(clean.map(({ type }) => type)).toEqual(["issue", "issue", "issue"]);
  expect(await read(content)).toEqual(clean);
});

test("a bad record is named, and costs only itself", async () => {
  const bad = [
    "gh: Not Found",
    lines[0]?.slice(0, 90),
    '{"title": nope}',
    '{"title":"x"}',
    JSON.stringify({ ...issues[0], createdAt: "01/02/2024" }),
  ];
  const records = await read([...bad, lines[1], lines[2]?.slice(0, -1)].join("\n"));
  expect(records.map((record) => (record.type === "fault" ? `${record.place}: ${record.fault}` : record.type))).toEqual(
    [
      "f.json, line 1, record 1: It is not a JSON object.",
      "f.json, line 2, record 2: It is cut short.",
      "f.json, line 3, record 3: It is not valid JSON.",
      expect.stringContaining("record 4: It has no url."),
      expect.stringContaining("record 5 (https://github.com/acme/cc/issues/1): createdAt: not a time"),
      "issue",
      "f.json, line 7, record 7: The file ends in the middle of it.",
    ],
  );
});

test("a list that ends early and a legacy encoding are reported", async () => {
  expect((await read(`[${lines[0]},`)).at(-1)).toMatchObject({ fault: "The file ends before its list does." });
  expect(await read(Buffer.from('{"title":"Müller"}', "latin1"))).toMatchObject([
    { fault: expect.stringContaining("UTF-8") },
  ]);
});

test("only an address of an issue on the web is one", async () => {
  for (const url of ["javascript://github.com/a/b/issues/1", "https://github.com/a/b", "issues/1"]) {
    expect(await read(JSON.stringify({ title: "x", url }))).toMatchObject([{ type: "fault" }]);
  }
  for (const url of ["https://api.github.com/repos/Acme/CC/issues/4", "http://www.github.com/acme/cc/issues/4/?x=1"]) {
    expect((await readIssue({ title: "x", url })).address.key).toBe("github.com/acme/cc/issues/4");
  }
  expect(await read('{"title":"x","number":4}', "https://github.com/acme/cc")).toMatchObject([
    { issue: { address: { key: "github.com/acme/cc/issues/4" } } },
  ]);
});

test.each([
  [null, "ghost@github.com", null],
  [{ login: "app/", is_bot: true }, "ghost@github.com", null],
  [{ login: "ghost", id: 10137 }, "ghost@github.com", null],
  [{ login: "app/Helper" }, "helper[bot]@github.com", null],
  [{ login: "mona", id: 12 }, "mona@github.com", "github.com/12"],
  [{ login: "mona", id: "MDQ6VXNlcjEy" }, "mona@github.com", "github.com/12"],
  [{ login: "mona", id: "U_kgDOBfXhAA" }, "mona@github.com", "github.com/100000000"],
])("the author %j", async (author, login, account) => {
  expect((await readIssue(ghIssue("acme/cc", 1, { author }))).author).toEqual({ login, account });
});

test.each(["2024-03-01 10:00:00Z", "2024-03-01T19:00:00+0900"])("the time %s", async (createdAt) => {
  expect((await readIssue(ghIssue("acme/cc", 1, { createdAt }))).createdAt).toBe(Date.UTC(2024, 2, 1, 10));
});

test("comments without ids stay apart", async () => {
  const comments = ["One", "Two", "Two"].map((body) => ghComment(1, body, { id: undefined }));
  const issue = await readIssue(ghIssue("acme/cc", 1, { comments }));
  expect(new Set(issue.comments.map(({ key }) => key)).size).toBe(3);
});

test("the REST API's records are told apart", async () => {
  const url = "https://github.com/acme/cc";
  const records = [
    restIssue(url, 1, { state: "closed", state_reason: "not_planned", labels: ["bug"] }),
    restIssue(url, 2, { pull_request: {} }),
    restComment(url, 1, 5),
    restComment(url, 2, 6, { html_url: `${url}/pull/2#issuecomment-6` }),
  ];
  expect(await read(JSON.stringify(records))).toMatchObject([
    { issue: { state: "wont-fix", body: "", labels: [{ name: "bug" }] } },
    { type: "pull-request" },
    { address: "github.com/acme/cc/issues/1", comment: { key: "5" } },
    { type: "pull-request" },
  ]);
});

test.each([
  ["an object for its address", { url: { toString: 1 } }, "Its url is not the address of an issue."],
  ["more comments than can be counted", { comments: 2 ** 31 }, expect.stringMatching(/^comments: /)],
  ["too long a text", { extra: "a".repeat(LIMITS.importRecordBytes) }, "It is over the limit of 32 MB."],
  ["too many values", { extra: Array(LIMITS.importRecordValues).fill(0) }, "It holds more than 500,000 values."],
  ["too deep a list", { extra: JSON.parse("[".repeat(32) + "]".repeat(32)) }, "It is nested more than 32 deep."],
])("a record with %s costs only itself", async (_, fields, fault) => {
  const bytes = Buffer.from(`${JSON.stringify({ ...issues[0], ...fields })}\n${lines[1]}`);
  const chunks = Array.from({ length: bytes.length / MEBIBYTE + 1 }, (_, at) =>
    bytes.subarray(at * MEBIBYTE, (at + 1) * MEBIBYTE),
  );
  expect(await Readable.from(readRecords("f.json", Readable.from(chunks))).toArray()).toMatchObject([
    { fault },
    { type: "issue" },
  ]);
});
