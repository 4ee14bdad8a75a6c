import { once } from "node:events";
import http from "node:http";
import os from "node:os";
import { buffer, text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../limits";
import { parseSettings } from "../settings";
import { freePort } from "../testing/free-port";
import { type Handler, openHttpLayer } from "./http-layer";

const echoHeaders: Handler = async (request, response) => void response.end(JSON.stringify(request.headers));

async function open(handler?: Handler, env = {}) {
  const settings = parseSettings({ PORT: String(await freePort()), ...env });
  const layer = await openHttpLayer(settings, false);
  onTestFinished(layer.close);
  if (handler) layer.handleWith(handler);
  return { layer, settings, url: `http://127.0.0.1:${settings.port}` };
}

test("it answers 503 until it has a handler", async () => {
  const { url } = await open();
  expect((await fetch(url)).status).toBe(503);
  expect(await (await fetch(`${url}/api/v1/health`)).json()).toMatchObject({ error: { code: "unavailable" } });
});

test("it listens on loopback only unless told otherwise", async () => {
  const { layer } = await open();
  expect(layer.server.address()).toMatchObject({ address: "127.0.0.1" });
});

const hasIpv6 = Object.values(os.networkInterfaces()).some((list) => list?.some(({ address }) => address === "::1"));

test.runIf(hasIpv6)("it answers on the IPv6 loopback too", async () => {
  const { settings } = await open(echoHeaders);
  expect((await fetch(`http://[::1]:${settings.port}`)).status).toBe(200);
});

test("a busy port names PORT", async () => {
  const { settings } = await open();
  await expect(openHttpLayer(settings, false)).rejects.toThrow(/Port \d+ is already in use.*set PORT/);
});

test("each request gets a nonce of its own, which a client cannot choose", async () => {
  const { url } = await open(echoHeaders);
  const policies = [];
  for (const _ of [1, 2]) {
    const response = await fetch(url, { headers: { "content-security-policy": "script-src 'nonce-mine'" } });
    const policy = response.headers.get("content-security-policy");
    expect(policy).toMatch(/script-src 'nonce-[\da-f-]{36}' 'strict-dynamic';/);
    expect(response.headers.get("x-content-type-options")).toBe("nosniff");
    expect((await response.json())["content-security-policy"]).toBe(policy);
    policies.push(policy);
  }
  expect(policies[0]).not.toBe(policies[1]);
});

test("forms may leave the tracker only when a provider is set", async () => {
  const formAction = async (env = {}) =>
    (await fetch((await open(echoHeaders, env)).url)).headers.get("content-security-policy")?.split("form-action ")[1];
  expect(await formAction()).toMatch(/^'self' http:\/\/localhost:\d+$/);
  const oidc = {
    ICEBOX_OIDC_ISSUER: "http://localhost:9/id",
    ICEBOX_OIDC_CLIENT_ID: "a",
    ICEBOX_OIDC_CLIENT_SECRET: "b",
  };
  expect(await formAction(oidc)).toMatch(/ https: http:\/\/localhost:9$/);
});

test("a route's own policy wins", async () => {
  const { url } = await open(async (_, response) => {
    // As Next copies a route's headers.
    if (!response.hasHeader("content-security-policy")) response.appendHeader("content-security-policy", "sandbox");
    response.end();
  });
  expect((await fetch(url)).headers.get("content-security-policy")).toBe("sandbox");
});

test.each([
  ["/issues?q=gfx942", "/issues?q=gfx942"],
  ["/issues?q=gfx942&_rsc=1a2b", "/issues?q=gfx942"],
  ["/issues?_rsc=1a2b", "/issues"],
])("x-icebox-path of %s is %s, whatever the client says", async (target, expected) => {
  const { url } = await open(echoHeaders);
  const response = await fetch(url + target, { headers: { "x-icebox-path": "//elsewhere" } });
  expect((await response.json())["x-icebox-path"]).toBe(expected);
});

test.each([
  ["", "203.0.113.9", "127.0.0.1"],
  ["10.0.0.0/8", "203.0.113.9", "127.0.0.1"],
  ["loopback", "203.0.113.9", "203.0.113.9"],
  ["loopback", "198.51.100.1, 203.0.113.9", "203.0.113.9"],
  ["loopback, 10.0.0.0/8", "198.51.100.1, 203.0.113.9, 10.1.2.3", "203.0.113.9"],
  ["loopback", "198.51.100.1, unknown", "127.0.0.1"],
  ["loopback", "::ffff:203.0.113.9", "203.0.113.9"],
  ["loopback", "2001:db8:1:2:a:b:c:d", "2001:db8:1:2::/64"],
])("trusting %j, the client behind %j is %s", async (ICEBOX_TRUSTED_PROXIES, forwarded, client) => {
  const { url } = await open(echoHeaders, { ICEBOX_TRUSTED_PROXIES });
  const response = await fetch(url, { headers: { "x-forwarded-for": forwarded, "x-icebox-client": "192.0.2.1" } });
  expect((await response.json())["x-icebox-client"]).toBe(client);
});

test("a handler that throws gives a 500", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const { url } = await open(() => Promise.reject(new Error("broken")));
  expect((await fetch(url)).status).toBe(500);
});

test("100 MB may arrive at 64 kbit/s", async () => {
  const { layer } = await open();
  expect(layer.server.requestTimeout / 1000).toBeGreaterThan((100 * 1024 * 1024) / 8000);
});

test("closing refuses new requests and finishes the one in flight", async () => {
  const { layer, url } = await open(async (request, response) => void response.end(await text(request)));
  const upload = http.request(url, { method: "POST" });
  upload.write("first half, ");
  await once(layer.server, "request");

  const closed = layer.close();
  await expect(fetch(url)).rejects.toThrow();
  const [response] = await once(upload.end("second half"), "response");
  expect(await text(response)).toBe("first half, second half");
  await closed;
});

function writing(pieces: string[], type = "text/html"): Handler {
  return async (_request, response) => {
    response.setHeader("content-type", type).flushHeaders();
    for (const piece of pieces) if (!response.write(piece)) await once(response, "drain");
    response.end();
  };
}

test.each([
  ["a page", 40],
  ["a download", 4000],
])("%s arrives whole, and compressed unless the tracker is at localhost", async (_, count) => {
  const pieces = Array.from({ length: count }, (_, index) => `${index} é `.repeat(200));
  for (const [ICEBOX_URL, encoding] of [
    ["https://bugs.example.com", "gzip"],
    ["", null],
  ]) {
    const response = await fetch((await open(writing(pieces), { ICEBOX_URL })).url, {
      headers: { "accept-encoding": "gzip" },
    });
    expect(response.headers.get("content-encoding")).toBe(encoding);
    expect((await response.text()) === pieces.join("")).toBe(true);
  }
});

test("a page goes out in one piece, and scripts are compressed everywhere", async () => {
  const { url } = await open(writing(["a".repeat(2000), "b"], "text/javascript"));
  const [response] = await once(http.get(url), "response");
  expect(await response.toArray()).toHaveLength(1);
  expect((await fetch(`${url}/_next/static/a.js`)).headers.get("content-encoding")).toBe("gzip");
});

const QUARTER = LIMITS.heldRequestBytes / 4;

test("large bodies are turned away while too many are held, and small ones are not", async () => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  let waiting = 0;
  const { url } = await open(async (request, response) => {
    if (request.url === "/api/v1/analyze") await Promise.all([waiting++, released]);
    response.end(String((await buffer(request)).length));
  });
  const post = (path: string, size: number) => fetch(url + path, { method: "POST", body: Buffer.alloc(size) });
  const count = 4;
  const held = Array.from({ length: count }, () => post("/api/v1/analyze", QUARTER));
  await expect.poll(() => waiting, { timeout: 30_000 }).toBe(count);

  const refused = await post("/api/v1/issues", LIMITS.bodyBytes);
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "2"]);
  expect(await (await post("/api/v1/issues", 10_000)).text()).toBe("10000");
  release();
  for (const answer of held) expect(await (await answer).text()).toBe(String(QUARTER));
  expect((await post("/api/v1/issues", LIMITS.bodyBytes)).status).toBe(200);
});

test("senders that stall give way to a new body, the oldest first", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const { layer, url } = await open(
    async (request, response) => void response.end(String((await buffer(request)).length)),
  );
  const stalled = [];
  for (let sent = 0; sent < LIMITS.heldRequestBytes; sent += QUARTER) {
    const upload = http.request(`${url}/api/v1/analyze`, { method: "POST" });
    upload.write(Buffer.alloc(QUARTER));
    stalled.push({ upload, answer: once(upload, "response") });
    const [request] = await once(layer.server, "request");
    await expect.poll(() => request.readableLength, { timeout: 30_000 }).toBe(QUARTER);
  }
  const post = async () => (await fetch(url, { method: "POST", body: Buffer.alloc(LIMITS.bodyBytes) })).status;
  expect(await post()).toBe(503);
  vi.advanceTimersByTime(LIMITS.slowBodySeconds * 1000);
  expect(await post()).toBe(200);

  for (const { upload } of stalled) upload.end();
  const statuses = await Promise.all(stalled.map(async ({ answer }) => (await answer)[0].resume().statusCode));
  expect(statuses).toEqual([503, 200, 200, 200]);
});

test("a body that is cut off gives back its room", async () => {
  const { layer, url } = await open(async (request, response) => void response.end(await buffer(request)));
  for (let sent = 0; sent < LIMITS.heldRequestBytes; sent += QUARTER) {
    const upload = http.request(`${url}/api/v1/analyze`, { method: "POST" }).on("error", () => {});
    upload.write(Buffer.alloc(QUARTER));
    const [request, response] = await once(layer.server, "request");
    await expect.poll(() => request.readableLength, { timeout: 30_000 }).toBe(QUARTER);
    upload.destroy();
    await once(response, "close");
  }
  expect((await fetch(url, { method: "POST", body: Buffer.alloc(LIMITS.bodyBytes) })).status).toBe(200);
});
