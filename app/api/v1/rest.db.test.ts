import { createHash } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { encodeCursor } from "@/lib/db/cursor";
import { LIMITS, MEBIBYTE } from "@/lib/limits";
import { crashLog } from "@/lib/testing/crash-log";
import { startTracker, type Tracker } from "@/lib/testing/tracker";

const PASSWORD = "wavefront sixty-four";

let tracker: Tracker;
let adminToken: string;
let reporterToken: string;

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Text and bytes are sent as they are, and anything else as JSON. */
async function call(line: string, body?: unknown, headers: Record<string, string> = bearer(adminToken)) {
  const [method, path] = line.split(" ");
  const isRaw = typeof body === "string" || body instanceof Uint8Array;
  const response = await fetch(`${tracker.url}/api/v1${path}`, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: isRaw ? (body as BodyInit) : JSON.stringify(body),
  });
  const text = await response.text();
  return { status: response.status, json: text && JSON.parse(text), headers: response.headers };
}

async function addPerson(login: string, role: string) {
  await tracker.cli(["user", "add", login, "--role", role, "--password-stdin"], `${PASSWORD}\r\n`);
  return (await tracker.cli(["token", "create", login])).stdout.trim();
}

beforeAll(async () => {
  tracker = await startTracker({ ICEBOX_MAX_UPLOAD_MB: "3" });
  [adminToken, reporterToken] = await Promise.all([addPerson("root", "admin"), addPerson("rita", "reporter")]);
  await call("POST /issues", { title: "Spilling fails", body: crashLog() });
  await call("POST /issues", { title: "Under embargo", confidential: true });
});

afterAll(() => tracker?.stop());

describe("calls", () => {
  test("health needs no token", async () => {
    expect(await call("GET /health", undefined, {})).toMatchObject({ status: 200, json: { status: "ok" } });
  });

  test.each([
    ["application/json", { text: crashLog() }],
    ["text/plain", crashLog()],
    ["text/plain", Buffer.from(`\ufeff${crashLog()}`, "utf16le")],
  ])("analyze reads %s (%#)", async (type, body) => {
    expect(await call("POST /analyze", body, { ...bearer(reporterToken), "content-type": type })).toMatchObject({
      status: 200,
      json: { targets: ["gfx942"], rocmVersion: "6.4.1", pass: "Greedy Register Allocator", kind: "fatal-error" },
    });
  });

  test("an issue is filed, read, sent back unchanged and closed", async () => {
    const filed = await call("POST /issues", { title: "Filed by script", body: crashLog() }, bearer(reporterToken));
    const { masked, ...issue } = filed.json;
    expect([filed.status, masked]).toEqual([201, []]);
    expect(issue).toMatchObject({
      title: "Filed by script",
      body: crashLog(),
      state: "open",
      stateReason: null,
      fixedIn: null,
      duplicateOf: null,
      labels: ["crash"],
      confidential: false,
      facts: { targets: ["gfx942"] },
    });
    expect((await call(`GET /issues/${issue.number}`)).json).toEqual(issue);
    expect((await call(`PATCH /issues/${issue.number}`, issue, bearer(reporterToken))).json).toEqual(filed.json);
    const patch = { state: "closed", stateReason: "fixed", labels: ["confirmed"], fixedIn: { rocm: "7.0.1" } };
    expect(await call(`PATCH /issues/${issue.number}`, patch)).toMatchObject({
      status: 200,
      json: { ...patch, fixedIn: { rocm: "7.0.1", llvm: null, commit: null } },
    });
  });

  test("the longest body is taken, however much JSON must escape it", async () => {
    const body = "\u001b".repeat(LIMITS.bodyBytes);
    const { status, json } = await call("POST /issues", { title: "Long", body });
    expect([status, json.body.length]).toEqual([201, LIMITS.bodyBytes]);
  });

  test("a search is paged, with its total", async () => {
    const first = await call("GET /issues?q=in:title+spilling+OR+embargo&limit=1");
    expect(first.json).toMatchObject({ items: [{ number: 2 }], total: 2 });
    const second = await call(`GET /issues?q=in:title+spilling+OR+embargo&limit=1&cursor=${first.json.next}`);
    expect(second.json).toMatchObject({ items: [{ number: 1 }], total: 2, next: null });
  });

  test("a comment is posted, edited, listed and deleted", async () => {
    const { status, json } = await call("POST /issues/1/comments", { body: "Here too." });
    expect([status, json.author]).toEqual([201, "root"]);
    await call(`PATCH /issues/1/comments/${json.id}`, { body: "Here as well." });
    expect((await call("GET /issues/1/comments")).json).toMatchObject({
      items: [{ body: "Here as well." }],
      next: null,
    });
    expect((await call(`DELETE /issues/1/comments/${json.id}`)).status).toBe(204);
    expect((await call("GET /issues/1/comments")).json.items).toEqual([]);
  });

  test("a private file comes back byte for byte, and to others once it is public", async () => {
    const bytes = createHash("shake128", { outputLength: 2 * MEBIBYTE + 1 }).digest();
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    const { status, json } = await call(`POST /issues/1/attachments?name=${encodeURI("核 é.bc")}&private=true`, bytes);
    expect([status, json]).toMatchObject([201, { name: "核 é.bc", size: bytes.length, sha256 }]);
    const download = (token: string) => fetch(json.url, { headers: bearer(token) });
    expect(bytes.equals(Buffer.from(await (await download(adminToken)).arrayBuffer()))).toBe(true);
    expect((await download(reporterToken)).status).toBe(404);
    await call(`PATCH /attachments/${json.id}`, { private: false });
    expect((await call("GET /issues/1/attachments", undefined, bearer(reporterToken))).json.items).toMatchObject([
      { sha256 },
    ]);
    expect((await call(`DELETE /attachments/${json.id}`)).status).toBe(204);
    expect((await call(`GET /attachments/${json.id}`)).status).toBe(404);
  });

  test("an uploaded page is served as a download of plain text", async () => {
    const { json } = await call("POST /attachments?name=page.html", "<script>alert(1)</script>");
    const { headers } = await fetch(json.url, { headers: bearer(adminToken) });
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": "text/plain",
      "content-disposition": expect.stringMatching(/^attachment; filename="?page\.html/),
      "content-security-policy": expect.stringContaining("sandbox"),
      "x-content-type-options": "nosniff",
    });
  });

  test("a sighting is entered, listed beside the report's, and dismissed", async () => {
    const list = async () => (await call("GET /issues/1/sightings")).json.items;
    const reported = { outcome: "fails", target: "gfx942", rocmVersion: "6.4.1", llvmMajor: null, optLevel: "O2" };
    const entered = { outcome: "works", target: "gfx90a", rocmVersion: "7.0" };
    expect((await call("POST /issues/1/sightings", entered)).status).toBe(204);
    const sightings = await list();
    expect(sightings).toMatchObject([reported, entered]);
    await call(`PATCH /issues/1/sightings/${sightings[1].id}`, { dismissed: true });
    expect(await list()).toMatchObject([reported]);
  });

  test("a crash finds the issue that has it", async () => {
    const { items } = (await call("POST /similar", { text: crashLog() })).json;
    expect(items).toContainEqual(expect.objectContaining({ number: 1, state: "open", match: "same-crash" }));
  });

  test("labels are listed", async () => {
    expect((await call("GET /labels")).json.items).toContainEqual(expect.objectContaining({ name: "miscompilation" }));
  });
});

describe("refusals", () => {
  const error = (code: string) => ({ error: { code, message: expect.stringMatching(/\w/) } });
  const pastTime = encodeCursor(["0000-01-01T00:00:00Z", 1, false]);

  test.each<[number, string, string, unknown?]>([
    [400, "invalid", "POST /issues", ""],
    [400, "invalid", "POST /issues", "{"],
    [400, "invalid", "POST /issues", []],
    [400, "invalid", "POST /issues", null],
    [400, "invalid", "POST /issues", "[".repeat(100_000)],
    [400, "invalid", "POST /issues", {}],
    [400, "invalid", "POST /issues", { title: " \0\n" }],
    [400, "invalid", "POST /issues", { title: 7 }],
    [400, "invalid", "POST /issues", { title: "a".repeat(257) }],
    [400, "invalid", "POST /issues", { title: "a", colour: "red" }],
    [400, "invalid", "POST /issues", { title: "a", confidential: "yes" }],
    [400, "invalid", "POST /issues", { title: "a", attachments: [{ id: 2 ** 31 }] }],
    [413, "too-large", "POST /issues", { title: "a", body: "a".repeat(LIMITS.bodyBytes + 1) }],
    [413, "too-large", "POST /issues", " ".repeat(LIMITS.requestBytes + 1)],
    [400, "invalid", "PATCH /issues/1", { state: "done" }],
    [400, "invalid", "PATCH /issues/1", { stateReason: "bored" }],
    [400, "invalid", "PATCH /issues/1", { duplicateOf: 1 }],
    [400, "invalid", "PATCH /issues/1", { duplicateOf: 1e20 }],
    [400, "invalid", "PATCH /issues/1", { labels: "crash" }],
    [400, "invalid", "PATCH /issues/1", { labels: ["\0"] }],
    [400, "invalid", "PATCH /issues/1", { fixedIn: "7.0" }],
    [400, "invalid", "PATCH /issues/1", { fixedIn: { rocm: "9999.1" } }],
    [400, "invalid", "PATCH /issues/1", { facts: { targets: ["constructor"] } }],
    [400, "invalid", "PATCH /issues/1", { facts: { llvmMajor: 1e12 } }],
    [400, "invalid", "PATCH /issues/1", { facts: null }],
    [409, "conflict", "PATCH /issues/1", { title: "Late", revision: 1e12 }],
    [400, "invalid", "GET /issues?q=taget:gfx942"],
    [400, "invalid", "GET /issues?q=%22open"],
    [400, "invalid", "GET /issues?q=%ED%A0%80%00"],
    [400, "invalid", `GET /issues?q=${"a".repeat(1001)}`],
    [400, "invalid", "GET /issues?limit=0"],
    [400, "invalid", "GET /issues?limit=101"],
    [400, "invalid", "GET /issues?limit=ten"],
    [400, "invalid", "GET /issues?cursor=nonsense"],
    [400, "invalid", `GET /issues?q=sort:updated&cursor=${encodeCursor([1, 1, false])}`],
    [400, "invalid", `GET /issues?q=sort:updated&cursor=${pastTime}`],
    [400, "invalid", `GET /issues/1/comments?cursor=${pastTime}`],
    [404, "not-found", "GET /issues/999"],
    [404, "not-found", "GET /issues/0"],
    [404, "not-found", "GET /issues/one"],
    [404, "not-found", "GET /issues/%00"],
    [400, "invalid", "GET /issues/%zz"],
    [400, "invalid", "GET /issues/%C0"],
    [404, "not-found", "GET /issues/2147483648"],
    [404, "not-found", "GET /nothing"],
    [400, "invalid", "POST /issues/1/comments", { body: " " }],
    [404, "not-found", "POST /issues/999/comments", { body: "a" }],
    [404, "not-found", "DELETE /issues/1/comments/999"],
    [400, "invalid", "POST /issues/1/attachments", "a"],
    [400, "invalid", "POST /issues/1/attachments?name=..", "a"],
    [400, "invalid", "POST /issues/1/attachments?name=a&private=maybe", "a"],
    [404, "not-found", "POST /issues/999/attachments?name=a", "a"],
    [413, "too-large", "POST /issues/1/attachments?name=a", "a".repeat(3 * MEBIBYTE + 1)],
    [400, "invalid", "POST /issues/1/sightings", { outcome: "works" }],
    [404, "not-found", "PATCH /issues/1/sightings/999", { dismissed: true }],
    [400, "invalid", "POST /analyze", { text: 7 }],
    [405, "method-not-allowed", "GET /analyze"],
    [405, "method-not-allowed", "POST /health"],
    [405, "method-not-allowed", "GET /similar"],
    [405, "method-not-allowed", "PUT /issues"],
    [405, "method-not-allowed", "POST /issues/1"],
  ])("%# gives %i %s", async (status, code, line, body) => {
    expect(await call(line, body), line).toMatchObject({ status, json: error(code) });
  });

  test.each<[number, string, string, unknown?]>([
    [404, "not-found", "GET /issues/2"],
    [404, "not-found", "PATCH /issues/2", { title: "Mine" }],
    [404, "not-found", "GET /issues/2/comments"],
    [404, "not-found", "GET /issues/2/sightings"],
    [403, "forbidden", "PATCH /issues/1", { state: "closed" }],
  ])("a reporter gets %i %s for %s", async (status, code, line, body) => {
    expect(await call(line, body, bearer(reporterToken))).toMatchObject({ status, json: error(code) });
  });

  test.each([{}, bearer("icebox_wrong")])("the headers %j do not open a private tracker", async (headers) => {
    const refused = { status: 401, json: error("unauthenticated") };
    expect(await call("GET /issues", undefined, headers)).toMatchObject(refused);
    expect(await call("POST /analyze", { text: "" }, headers)).toMatchObject(refused);
  });

  test("a wrong method is told the right ones", async () => {
    expect((await call("PUT /issues/1")).headers.get("allow")).toBe("GET, PATCH, DELETE");
  });

  test("a form and a binary file are refused with advice", async () => {
    const as = (type: string) => ({ ...bearer(adminToken), "content-type": type });
    const form = await call("POST /issues/1/attachments?name=a", "--", as("multipart/form-data; boundary=x"));
    const binary = await call("POST /analyze", Buffer.alloc(100), as("text/plain"));
    expect([form.status, form.json.error.message]).toEqual([400, expect.stringContaining("--data-binary")]);
    expect([binary.status, binary.json.error.message]).toEqual([400, expect.stringContaining("is not text")]);
  });
});

describe("pages and sessions", () => {
  const cookiesOf = (response: Response) =>
    response.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");

  test("a page accepts the API token", async () => {
    const page = (headers: Record<string, string>) => fetch(`${tracker.url}/issues/1`, { headers, redirect: "manual" });
    expect(await (await page(bearer(reporterToken))).text()).toContain("Spilling fails");
    expect((await page({})).headers.get("location")).toBe("/sign-in?next=%2Fissues%2F1");
  });

  test("a session writes only from the tracker's own pages", async () => {
    const csrf = await fetch(`${tracker.url}/api/auth/csrf`);
    const signIn = await fetch(`${tracker.url}/api/auth/callback/credentials`, {
      method: "POST",
      headers: { cookie: cookiesOf(csrf) },
      body: new URLSearchParams({ ...(await csrf.json()), login: "rita", password: PASSWORD }),
      redirect: "manual",
    });
    const cookie = cookiesOf(signIn);
    const file = async (headers: object) => (await call("POST /issues", { title: "a" }, { cookie, ...headers })).status;
    expect(await file({ origin: tracker.url })).toBe(201);
    for (const headers of [{}, { origin: "null" }, { origin: "http://localhost:1" }])
      expect(await file(headers)).toBe(403);
  });
});

// Last in the file, so that it covers every call above.
test("the server has logged no error", () => {
  expect(tracker.output()).not.toMatch(/error/i);
});
