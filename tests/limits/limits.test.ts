import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { LIMITS, MEBIBYTE } from "@/lib/limits";
import { crashLog } from "@/lib/testing/crash-log";
import { peakMegabytes } from "@/lib/testing/peak-memory";
import { startTracker, type Tracker } from "@/lib/testing/tracker";

let tracker: Tracker;
let token: string;

/** A body in pieces is sent with no Content-Length, and only until the answer comes. */
type Body = string | Buffer | Iterable<Buffer>;
type Call = [path: string, body?: Body, headers?: Record<string, string>];

async function send(...[path, body, headers]: Call) {
  const request = http.request(tracker.url + path, {
    agent: new http.Agent({ keepAlive: true }),
    method: body === undefined ? "GET" : "POST",
    headers: { authorization: `Bearer ${token}`, ...headers },
  });
  if (typeof body === "object" && !Buffer.isBuffer(body)) Readable.from(body).pipe(request);
  else request.end(body);
  const [response] = await once(request, "response");
  const answer = { status: response.statusCode, text: await text(response) };
  request.on("error", () => {}).destroy();
  return answer;
}

beforeAll(async () => {
  tracker = await startTracker();
  // Past this the kernel refuses it memory. The embedded database is running already, and has no cap.
  execFileSync("prlimit", [`--pid=${tracker.pid}`, `--data=${1024 * MEBIBYTE}`]);
  await tracker.cli(["user", "add", "root", "--role", "admin"]);
  token = (await tracker.cli(["token", "create", "root"])).stdout.trim();
  await send(...issue({}));
});
afterAll(() => tracker?.stop());

afterEach(async () => {
  expect((await send("/api/v1/issues/1")).status).toBe(200);
  expect(peakMegabytes(tracker.pid)).toBeLessThan(1024);
});

function* pieces(size: number) {
  const piece = Buffer.alloc(MEBIBYTE, "Building object 64 of 128 here.\n");
  for (let left = size; left > 0; left -= MEBIBYTE) yield piece.subarray(0, Math.min(left, MEBIBYTE));
}

const TEXT = { "content-type": "text/plain" };
const issue = (fields): Call => ["/api/v1/issues", JSON.stringify({ title: "A crash", ...fields })];
const search = (query: string): Call => [`/api/v1/issues?q=${encodeURIComponent(query)}`];
const preview = (text: string): Call => ["/api/v1/markdown", JSON.stringify({ text })];
const withExtra = (json: string): Call => ["/api/v1/analyze", `{"text":"","extra":${json}}`];

/** For each limit: its figure, a call of any size, the refusal past it, and a size far past it. */
const SIZES: [string, number, (size: number) => Call, number, string, number][] = [
  ["a title", LIMITS.titleLength, (size) => issue({ title: "a".repeat(size) }), 400, "longer than 256", 8e6],
  ["a report", LIMITS.bodyBytes, (size) => issue({ body: "\x01".repeat(size) }), 413, "limit of 1 MB", 1.3e6],
  [
    "a request",
    LIMITS.requestBytes,
    (size) => ["/api/v1/issues", '{"title":"A crash"}'.padEnd(size)],
    413,
    "limit of 8 MB",
    50e6,
  ],
  [
    "a log of no declared length",
    LIMITS.analysisBytes,
    (size) => ["/api/v1/analyze", pieces(size), TEXT],
    413,
    "limit of 32 MB",
    Number.POSITIVE_INFINITY,
  ],
  [
    "nested JSON",
    LIMITS.jsonNesting,
    (size) => withExtra("[".repeat(size - 1) + "]".repeat(size - 1)),
    400,
    "nested more than 32 deep",
    16e6,
  ],
  [
    "a JSON list",
    LIMITS.jsonValues,
    (size) => withExtra(`[${"{},".repeat((size - 3) / 2)}${size % 2 ? "0" : "{}"}]`),
    400,
    "more than 200,000 values",
    22e6,
  ],
  ["a query", LIMITS.queryLength, (size) => search("a".repeat(size)), 400, "at most 1000 characters", 15_000],
  ["a query's terms", LIMITS.queryTerms, (size) => search("a ".repeat(size)), 400, "at most 24 terms", 500],
  [
    "a nested query",
    LIMITS.queryNesting,
    (size) => search(`${"(".repeat(size)}a${")".repeat(size)}`),
    400,
    "at most 8 deep",
    499,
  ],
  [
    "a query's values",
    LIMITS.queryValues,
    (size) => search(`involves:${"a,".repeat(size)}`),
    400,
    "most 64 values",
    490,
  ],
  ["a page", LIMITS.pageSize, (size) => [`/api/v1/issues?limit=${size}`], 400, "from 1 to 100", 1e20],
  [
    "a file's name",
    LIMITS.fileNameLength,
    (size) => [`/api/v1/attachments?name=${"a".repeat(size)}`, "text"],
    400,
    "longer than 255",
    15_000,
  ],
];

test.each(SIZES)("%s: taken at the limit, refused past it", async (_, limit, call, status, message, far) => {
  expect((await send(...call(limit))).status).toBeLessThan(300);
  for (const size of [limit + 1, far]) {
    expect(await send(...call(size))).toEqual({ status, text: expect.stringContaining(message) });
  }
});

const declaring = (size: number) => ({ "content-length": String(size) });
const endless = () => pieces(Number.POSITIVE_INFINITY);

const ACTIONS = JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8")).node;
const SIGN_IN = { "next-action": Object.keys(ACTIONS).find((id) => ACTIONS[id].exportedName === "signInAction") ?? "" };
const FORM = { "content-type": "multipart/form-data; boundary=edge" };

test.each<[string, Call, number, string]>([
  ["a declared length, before its body", ["/api/v1/issues", "", declaring(1e12)], 413, "limit of 8 MB"],
  ["a declared upload", ["/api/v1/attachments?name=a", "", declaring(LIMITS.uploadBytes + 1)], 413, "limit of 100 MB"],
  ["an endless push", ["/api/v1/webhooks/github", endless()], 413, "limit of 25 MB"],
  ["an endless sign-in", ["/api/auth/callback/credentials", endless()], 413, "limit of 8 MB"],
  ["an endless action", ["/sign-in", endless(), SIGN_IN], 413, "limit of 8 MB"],
  ["an endless form", ["/sign-in", endless(), FORM], 413, "limit of 1 MB"],
  ["an action nested deeply", ["/sign-in", "[".repeat(4e6) + "]".repeat(4e6), SIGN_IN], 400, "nested more than 32"],
  ["an action of many values", ["/sign-in", `[${"{},".repeat(2.7e6)}0]`, SIGN_IN], 400, "200,000 values"],
  ["too many files", issue({ attachments: Array(LIMITS.attachmentsPerPost + 1).fill({ id: 1 }) }), 400, "at most 50"],
  ["a long address", [`/issues?q=${"a".repeat(LIMITS.headerBytes)}`], 431, "limit of 16 KB"],
  ["a long header", ["/issues", undefined, { cookie: "a".repeat(LIMITS.headerBytes) }], 431, "limit of 16 KB"],
])("%s is refused", async (_, call, status, message) => {
  expect(await send(...call)).toEqual({ status, text: expect.stringContaining(message) });
});

test.each([
  ["quotes", "> ", "<blockquote>", LIMITS.markdownNesting],
  ["lists", "- ", "<ul>", LIMITS.markdownNesting / 2],
  ["folds", "<details>", "<details>", LIMITS.detailsNesting],
])("%s nest as deep as their limit, and deeper text is still shown", async (_, mark, tag, limit) => {
  for (const depth of [limit, limit + 1, 50_000]) {
    const { html } = JSON.parse((await send(...preview(`${mark.repeat(depth)}the end`))).text);
    expect([html.split(tag).length - 1, html.includes("the end")]).toEqual([limit, true]);
  }
});

test("the most combinations of GPU and version are searched for, each with the most values", async () => {
  const query = (versions) => `family:${"RDNA2,".repeat(40)} ${"rocm:6 ".repeat(versions)} ${"llvm:19 ".repeat(4)}`;
  expect(await send(...search(query(LIMITS.querySightings / 4)))).toMatchObject({ status: 200 });
  expect(await send(...search(query(5)))).toEqual({ status: 400, text: expect.stringContaining("16 combinations") });
});

/** Gives the attachment once it has been read. */
async function upload(name: string, bytes: Buffer) {
  const { status, text } = await send(`/api/v1/attachments?name=${name}`, bytes);
  expect(status).toBe(201);
  const current = async () => JSON.parse((await send(`/api/v1/attachments/${JSON.parse(text).id}`)).text);
  await expect
    .poll(async () => (await current().then(({ secrets, cutShort }) => cutShort ?? secrets[0])) ?? null, {
      timeout: 100_000,
      interval: 1000,
    })
    .not.toBeNull();
  return current();
}

const joined = (bytes: Buffer, count: number) => Buffer.concat(Array(count).fill(bytes));

test.each([
  ["10 GB of text", () => joined(gzipSync(Buffer.alloc(10 * MEBIBYTE, "a")), 1000), "first 32 MB"],
  [
    "100 layers",
    () => Array.from({ length: 100 }).reduce<Buffer>((inner) => gzipSync(inner), Buffer.from("a")),
    "6 layers",
  ],
])("an archive of %s is kept, and says where reading stopped", { timeout: 120_000 }, async (_, make, message) => {
  expect((await upload("log.gz", make())).cutShort).toContain(message);
});

/** One character outside Latin-1 doubles a text's size in memory. */
function logOf(size: number) {
  const end = Buffer.from(`\n漢 GH_TOKEN=ghp_${"Zq7".repeat(12)}\n${crashLog()}`);
  return Buffer.concat([...pieces(size - end.length), end]);
}

test("a long log finds the issue with its crash", async () => {
  const { number } = JSON.parse((await send(...issue({ body: crashLog() }))).text);
  const { items } = JSON.parse((await send("/api/v1/similar", logOf(2 * MEBIBYTE), TEXT)).text);
  expect(items).toMatchObject([{ number, match: "same-crash" }]);
});

test("the largest upload and many of the largest logs arrive at once", { timeout: 120_000 }, async () => {
  const log = logOf(LIMITS.analysisBytes);
  const [file, ...answers] = await Promise.all([
    upload("build.log", logOf(LIMITS.uploadBytes)),
    ...Array.from({ length: 16 }, () => send("/api/v1/analyze", log, TEXT)),
  ]);
  expect(file).toMatchObject({ size: LIMITS.uploadBytes, secrets: ["GitHub token"], cutShort: null });
  expect(answers.some(({ status }) => status === 200)).toBe(true);
  for (const { status, text } of answers) expect(text).toContain(status === 200 ? '"targets":["gfx942"]' : "is busy");
});
