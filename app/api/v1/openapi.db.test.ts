import { createHmac } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ANSWERS } from "@/lib/api/answer-schemas";
import { OPERATIONS, type Operation } from "@/lib/api/operations";
import { compilersForTests } from "@/lib/compilers/testing";
import { crashLog } from "@/lib/testing/crash-log";
import { freePort } from "@/lib/testing/free-port";
import { pushOf } from "@/lib/testing/push";
import { reproducer } from "@/lib/testing/reproducer";
import { startTracker, type Tracker } from "@/lib/testing/tracker";

const CALLS = Object.fromEntries(Object.values(OPERATIONS).flatMap((operations) => Object.entries(operations)));
const { skipReason } = await compilersForTests("the calls that run reproducers");
const SECRET = "shared with GitHub";
const succeeded = new Set<string>();
let tracker: Tracker;
let token: string;

const bearer = (secret: string) => ({ authorization: `Bearer ${secret}` });

/** Holds every answer against the document: no field may be missing, wrong or undescribed. */
async function send(line: string, body?: unknown, headers: Record<string, string> = {}) {
  const [method, address] = line.split(" ");
  const response = await fetch(`${tracker.url}/api/v1${address}`, {
    method,
    headers: { ...bearer(token), ...headers },
    body: typeof body === "string" ? body : body === undefined ? undefined : new Blob([JSON.stringify(body)]),
  });
  const { status } = response;
  const json = status === 204 ? undefined : await response.json();
  const name = Object.keys(CALLS).find((call) =>
    new RegExp(`^${call.replace(/\{\w+\}/g, "[^/?]+")}(\\?|$)`).test(line),
  );
  const { answer, statuses = [200] } = CALLS[name as string] as Operation;
  expect((response.ok ? answer : ANSWERS.error)?.parse(json), line).toEqual(json);
  if (response.ok) {
    expect(answer ? statuses : [204], line).toContain(status);
    succeeded.add(name as string);
  }
  return { status, json };
}

async function call(line: string, body?: unknown, headers?: Record<string, string>) {
  const { status, json } = await send(line, body, headers);
  expect(status, `${line}: ${JSON.stringify(json?.error)}`).toBeLessThan(300);
  return json;
}

async function items(address: string) {
  const { items } = await call(`GET ${address}`);
  expect(items, address).not.toEqual([]);
  return items;
}

const statusOf = async (...args: Parameters<typeof send>) => (await send(...args)).status;

beforeAll(async () => {
  tracker = await startTracker({
    ICEBOX_GITHUB_WEBHOOK_SECRET: SECRET,
    ICEBOX_SMTP_URL: `smtp://127.0.0.1:${await freePort()}`,
    ICEBOX_MAIL_FROM: "bugs@example.com",
    ICEBOX_RUN_JOBS: "2",
  });
  await Promise.all(["root", "ada"].map((login) => tracker.cli(["user", "add", login, "--role", "admin"])));
  token = (await tracker.cli(["token", "create", "root"])).stdout.trim();
  await call("POST /issues", { title: "Spilling fails", body: crashLog() });
});

afterAll(() => tracker?.stop());

test("the document is valid OpenAPI, and holds exactly the calls in the folder", async () => {
  const document = await call("GET /openapi.json", undefined, { authorization: "" });
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const routes = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" });
  const served = routes
    .filter((file) => file.endsWith("route.ts") && !file.startsWith("[..."))
    .flatMap((file) => {
      const address = path.dirname(file).replace(/\[(\w+)\]/g, "{$1}");
      const source = readFileSync(path.join(import.meta.dirname, file), "utf8");
      return [...source.matchAll(/^export (?:const|(?:async )?function) ([A-Z]+)\b/gm)].map(
        ([, method]) => `${method} /${address}`,
      );
    });
  const described = Object.entries<object>(document.paths).flatMap(([address, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${address}`),
  );
  expect(described.sort()).toEqual(served.sort());
});

test("every call works, and answers as the document says", async () => {
  await call("GET /health");
  await call("GET /openapi.json");
  const { signature } = await call("POST /analyze", { text: crashLog() });
  expect((await call("POST /similar", { text: crashLog() })).items).toHaveLength(1);
  expect((await call("POST /markdown", { text: "**bold**" })).html).toContain("<strong>");
  expect(await call("POST /crash-reports", { title: "Again", body: crashLog() })).toMatchObject({ isNew: false });

  const { number } = await call("POST /issues", { title: "Spilling fails too", body: crashLog() });
  const issue = `/issues/${number}`;
  await items(`${issue}/similar`);
  await items(`${issue}/signatures`);
  await call(`GET /signatures/${signature}`);
  expect((await call("GET /triage")).current.number).toBe(1);
  await call("POST /issues/1/questions", { body: "Which GPU?" });
  await call(`PUT ${issue}/not-duplicates/1`);
  await call(`PATCH ${issue}`, { title: "Spilling fails again", body: "Edited", duplicateOf: 1 });
  await items("/issues/1/duplicates");
  await call(`DELETE ${issue}/edits/${(await items(`${issue}/edits`))[0].id}`);
  const renaming = (await items(`${issue}/events`)).find(({ change }) => change.type === "renamed");
  await call(`DELETE ${issue}/events/${renaming.id}`);
  await call("POST /issues/bulk", { issues: [1], patch: { labels: { add: ["bulk"] } } });
  expect((await call("GET /issues/1")).labels).toEqual(expect.arrayContaining(["bulk"]));
  await items("/issues?q=spilling");
  await items("/search/values?term=target");
  expect(Object.keys((await call("GET /search/facets?facet=tool")).values)).toEqual(["tool"]);
  await call("GET /search/export");

  const comment = `${issue}/comments/${(await call(`POST ${issue}/comments`, { body: "First" })).id}`;
  await call(`PATCH ${comment}`, { body: "Second" });
  await items(`${comment}/edits`);
  await call(`PUT ${comment}/hidden`);
  expect(await items(`${issue}/comments`)).toMatchObject([{ hidden: true }]);
  await call(`DELETE ${comment}/hidden`);
  await call(`DELETE ${comment}`);

  await call("POST /attachments?name=draft.txt", "draft");
  const file = `/attachments/${(await call("POST /issues/1/attachments?name=a.ll", "define void @f() { ret void }")).id}`;
  expect((await call(`GET ${file}/compiler-explorer`)).link.warning).toContain("private");
  await call(`PATCH ${file}`, { private: true });
  expect([await call(`GET ${file}`)]).toEqual(await items("/issues/1/attachments"));
  await call(`DELETE ${file}`);

  await call("POST /issues/1/sightings", { outcome: "works", target: "gfx90a" });
  await call(`PATCH /issues/1/sightings/${(await items("/issues/1/sightings")).at(-1).id}`, { dismissed: true });
  await items("/releases");
  await items("/targets");
  expect((await call("GET /targets/gfx942")).family).toBe("CDNA3");
  expect((await call("GET /overview")).targets).toMatchObject([{ name: "gfx942", count: 1 }]);
  expect(await call("GET /search/counts?q=spilling")).toEqual({ open: 1, closed: 1, cap: null });
  expect((await call("GET /releases/6.4.1")).broken).toMatchObject([{ target: "gfx942" }]);

  for (const [list, fields, canFollow] of [
    ["/labels", { color: "#112233", description: "Kept" }, true],
    ["/milestones", { description: "Kept" }, false],
    ["/rules", { query: "target:gfx90a", effect: "label", target: "mi200" }, false],
    ["/saved-searches", { query: "is:open" }, true],
  ] as const) {
    const { id } = await call(`POST ${list}`, { name: "Old", ...fields });
    expect(await call(`PATCH ${list}/${id}`, { name: "New" })).toMatchObject({ id, name: "New", ...fields });
    if (canFollow) for (const method of ["PUT", "DELETE"]) await call(`${method} ${list}/${id}/following`);
    await items(list);
    await call(`DELETE ${list}/${id}`);
    expect(await statusOf(`PATCH ${list}/${id}`, { name: "Gone" })).toBe(404);
  }

  await call("DELETE /issues/1/following");
  expect((await call("GET /issues/1/following")).reason).toBeNull();
  await call("PUT /issues/1/following");
  const ada = bearer((await tracker.cli(["token", "create", "ada"])).stdout.trim());
  await call("POST /issues/1/comments", { body: "Look, @root" }, ada);
  const unread = async () => (await call("GET /notifications?unread=true")).items;
  await expect.poll(unread, { timeout: 30_000 }).toHaveLength(1);
  await call("POST /notifications/read", { upTo: (await unread())[0].activityId });
  expect(await unread()).toEqual([]);

  await call("PUT /me/address", { address: "root@example.com" });
  expect(await call("GET /me")).toMatchObject({ login: "root", limits: null, mail: { awaited: "root@example.com" } });
  await call("DELETE /me/address");
  await call(`DELETE /tokens/${(await call("POST /tokens", { name: "Brief" })).id}`);
  expect(await items("/tokens")).toMatchObject([{ isCurrent: true }]);
  expect(await items("/assignees")).toEqual(["ada", "root"]);
  const [{ id: person }] = await items("/people?login=ad");
  await call(`PATCH /people/${person}`, { role: "reporter" });
  expect(await statusOf("GET /people", undefined, ada)).toBe(403);
  await call(`POST /people/${person}/reset-link`);
  expect(await statusOf("POST /people/999/reset-link")).toBe(404);
  await call(`DELETE /people/${person}/credentials`);
  expect(await statusOf("GET /me", undefined, ada)).toBe(401);
  await call("POST /invitations", { role: "reporter" });
  await call(`DELETE /invitations/${(await items("/invitations"))[0].id}`);
  expect(await statusOf("GET /tracker", undefined, { authorization: "" })).toBe(401);
  expect(await call("PATCH /tracker", { isPublic: true })).toEqual(await call("GET /tracker"));
  await call(`DELETE ${issue}`);

  const form = new URLSearchParams({ payload: JSON.stringify(pushOf(["Fixes icebox#1"])) }).toString();
  const signedWith = (secret: string) => ({
    authorization: "",
    "content-type": "application/x-www-form-urlencoded",
    "x-github-event": "push",
    "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(form).digest("hex")}`,
  });
  expect(await statusOf("POST /webhooks/github", form, signedWith("another"))).toBe(401);
  expect(await call("POST /webhooks/github", form, signedWith(SECRET))).toEqual({ mentioned: 1, closed: 1 });

  expect(Object.keys(CALLS).filter((name) => !succeeded.has(name) && !(name in OPERATIONS.Runs))).toEqual([]);
}, 180_000);

test.skipIf(skipReason)("so does every call about runs", async () => {
  const { number } = await call("POST /issues", { title: "A lane swap stops llc" });
  await call(`POST /issues/${number}/attachments?name=swap.ll`, reproducer("permlane-swap.ll"));
  const [{ attachmentId }] = await items(`/issues/${number}/reproducers`);
  const request = { attachmentId, targets: ["gfx90a"] };
  await items("/workers");
  await call(`POST /issues/${number}/run-plans`, request);
  const run = `/runs/${(await call(`POST /issues/${number}/runs`, request)).id}`;
  await expect.poll(async () => (await call(`GET ${run}`)).state, { timeout: 30_000 }).toBe("done");
  const [{ results }] = await items(`/issues/${number}/runs`);
  expect((await call(`GET ${run}/results/${results.at(-1).id}`)).output).toContain("Cannot select");
  expect((await items(`/issues/${number}/sightings`))[0].source).toBe("run");
  await call(`POST ${run}/reduction`);
  await call(`DELETE ${run}/reduction`);
  await call(`DELETE ${run}`);
  expect(Object.keys(OPERATIONS.Runs).filter((name) => !succeeded.has(name))).toEqual([]);
});

describe("tokens", () => {
  test("a read-only one reads and analyses, and no call lets it write", async () => {
    const reader = bearer((await tracker.cli(["token", "create", "root", "--read-only"])).stdout.trim());
    const reads = ["POST /analyze", "POST /similar", "POST /markdown"];
    await call("GET /issues/1", undefined, reader);
    for (const name of Object.keys(CALLS).filter((line) => !line.startsWith("GET"))) {
      const status = await statusOf(name.replace(/\{\w+\}/g, "1"), { text: "log" }, reader);
      expect(status, name).toBe(reads.includes(name) ? 200 : 403);
    }
  });

  test("one that expires makes nothing that outlives it", async () => {
    const { token: secret, expiresAt } = await call("POST /tokens", { name: "Week", expiresInDays: 7 });
    const brief = bearer(secret);
    expect((await call("POST /tokens", { name: "Child" }, brief)).expiresAt).toBe(expiresAt);
    expect(await statusOf("POST /tokens", { name: "Child", expiresInDays: 1 }, brief)).toBe(201);
    expect(await statusOf("POST /tokens", { name: "Child", expiresInDays: 8 }, brief)).toBe(403);
    expect(await statusOf("POST /people/1/reset-link", undefined, brief)).toBe(403);
    expect(await statusOf("POST /invitations", { role: "admin" }, brief)).toBe(403);
  });
});

describe("Idempotency-Key", () => {
  test.each<[string, unknown, unknown]>([
    ["POST /issues", { title: "Once" }, { title: "Other" }],
    ["POST /issues/1/comments", { body: "Once" }, { body: "Other" }],
    ["POST /issues/1/attachments?name=once.txt", "one", "two"],
    ["POST /labels", { name: "once" }, { name: "other" }],
    ["POST /rules", { name: "Once", query: "gfx900", effect: "label", target: "old" }, { name: "Other" }],
  ])("%s creates once, and refuses another body", async (line, body, other) => {
    const key = { "idempotency-key": line };
    const first = await call(line, body, key);
    expect(await call(line, body, key)).toEqual(first);
    expect(await statusOf(line, other, key)).toBe(409);
  });

  test("calls at the same moment file one issue, and a refused call does not use the key up", async () => {
    const key = { "idempotency-key": "together" };
    expect(await statusOf("POST /issues", { title: "" }, key)).toBe(400);
    const filed = await Promise.all(Array.from({ length: 8 }, () => call("POST /issues", { title: "Together" }, key)));
    expect(new Set(filed.map(({ number }) => number)).size).toBe(1);
  });

  test("a secret is not made twice", async () => {
    const mint = () => statusOf("POST /tokens", { name: "Once" }, { "idempotency-key": "token" });
    expect([await mint(), await mint()]).toEqual([201, 409]);
  });
});
