import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeEach, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { findUploads, isUploadHost } from "@/lib/github/uploads";
import { restComment, restIssue } from "@/lib/testing/github-records";
import { useTestTracker } from "@/lib/testing/seed";
import { unsafeImportRepository } from "./import-repository";

useTestTracker({ isPublic: true });

type Reply = { status?: number; headers?: Record<string, string>; body?: unknown };

/** Each path's replies in turn. The last one repeats. */
let replies: Record<string, Reply[]>;
let requests: IncomingMessage[];
let waits: number[];
let faults: string[];

async function listen() {
  const server = createServer((request: IncomingMessage, response: ServerResponse) => {
    requests.push(request);
    const queue = replies[request.url?.split("?")[0]?.replace("/api/v3", "") ?? ""] ?? [{ status: 404 }];
    const { status = 200, headers, body = {} } = (queue.length > 1 ? queue.shift() : queue[0]) as Reply;
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterAll(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const [url, elsewhere] = [await listen(), await listen()];

beforeEach(() => {
  [replies, requests, waits, faults] = [{}, [], [], []];
});

function serve(name: string, issues: Reply[], isPrivate = false) {
  replies[`/repos/${name}`] = [{ body: { full_name: name, private: isPrivate } }];
  replies[`/repos/${name}/issues`] = issues;
}

function run(name: string, labels?: string[]) {
  const wait = async (milliseconds: number) => void waits.push(milliseconds / 1000);
  return unsafeImportRepository({ url, token: "the-token", wait }, name, {
    labels,
    onFault: (place, fault) => faults.push(`${place}: ${fault}`),
  });
}

const next = (address: string) => ({ link: `<${url}/first>; rel="first", <${address}>; rel="next"` });
const issuesOf = (sourceRepo: string) =>
  db().issue.findMany({
    where: { sourceRepo },
    include: { author: true, attachments: { orderBy: { id: "asc" } } },
    orderBy: { number: "asc" },
  });

test("it follows a rename and the pages, and asks again only for what changed", async () => {
  const web = `${url}/acme/cc`;
  replies["/repos/acme/old"] = [{ status: 301, headers: { location: "/api/v3/repos/acme/cc" } }];
  const first = [restIssue(web, 1, { comments: 2 }), restIssue(web, 2, { pull_request: {} })];
  serve("acme/cc", [{ body: first, headers: next(`${url}/api/v3/repositories/9/issues?after=x`) }]);
  replies["/repositories/9/issues"] = [{ body: [restIssue(web, 3, { user: null })] }];
  replies["/repos/acme/cc/issues/1/comments"] = [
    { body: [restComment(web, 1, 1)], headers: next(`${url}/api/v3/more`) },
  ];
  replies["/more"] = [{ body: [restComment(web, 1, 2, { user: null })] }];

  expect(await run("acme/old", ["backend:AMDGPU"])).toMatchObject({
    added: 2,
    comments: 2,
    pullRequests: 1,
    faults: 0,
  });
  expect(await issuesOf("acme/cc")).toMatchObject([
    { number: 1, confidential: false },
    { number: 3, author: { login: expect.stringMatching(/^ghost@/) } },
  ]);
  expect(requests[2]?.url).toContain("labels=backend%3AAMDGPU");
  expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(new Set(["Bearer the-token"]));

  requests = [];
  expect((await run("acme/cc")).touched.size).toBe(0);
  expect(requests).toHaveLength(3);
});

test("it waits as long as GitHub says, and a private repository arrives confidential", async () => {
  const exhausted = {
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": "1000000120",
    date: new Date(1e12).toUTCString(),
  };
  const answers = [
    { status: 429, headers: { "retry-after": "7" } },
    { status: 403, body: { message: "You have exceeded a secondary rate limit." } },
    { status: 403, headers: exhausted },
    { status: 502, body: "<html>" },
    { body: [restIssue(`${url}/acme/slow`, 10)] },
  ];
  serve("acme/slow", answers, true);
  await run("acme/slow");
  expect(waits).toEqual([7, 120, 121, 8]);
  expect(await issuesOf("acme/slow")).toMatchObject([{ confidential: true }]);
});

test("it stops at a refusal, and at a limit that never lifts", async () => {
  await expect(run("acme/none")).rejects.toThrow("There is no repository acme/none");
  serve("acme/shut", [{ status: 403, body: { message: "Resource not accessible" } }]);
  await expect(run("acme/shut")).rejects.toThrow("403 Resource not accessible");
  expect(waits).toEqual([]);
  serve("acme/busy", [{ status: 429 }]);
  await expect(run("acme/busy")).rejects.toThrow("429");
});

test("an issue that goes away meanwhile is named and skipped", async () => {
  const web = `${url}/acme/gone`;
  serve("acme/gone", [{ body: [restIssue(web, 15, { comments: 1 }), restIssue(web, 16)] }]);
  expect(await run("acme/gone")).toMatchObject({ added: 1, faults: 1 });
  expect(faults).toEqual([`${web}/issues/15: GitHub answered 404`]);
});

test("neither a link nor a redirect takes the token to another host", async () => {
  serve("acme/link", [{ body: [], headers: next(`${elsewhere}/steal`) }]);
  serve("acme/moved", [{ status: 302, headers: { location: `${elsewhere}/steal` } }]);
  for (const name of ["acme/link", "acme/moved"]) await expect(run(name)).rejects.toThrow("another host");
  expect(requests.map((request) => request.url)).not.toContain("/steal");
});

test("attachments are fetched once, from GitHub alone and without the token", async () => {
  const [web, files] = [`${url}/acme/files`, `${url}/user-attachments/files`];
  const body = `[log](${files}/1/build%20log.txt) ${files}/2/gone.txt, ${files}/3/away.txt ${elsewhere}/user-attachments/files/1/a.txt`;
  serve("acme/files", [{ body: [restIssue(web, 20, { body, comments: 1 })] }]);
  replies["/repos/acme/files/issues/20/comments"] = [
    { body: [restComment(web, 20, 1, { body: `${files}/1/build%20log.txt ${web}/files/4/env.txt` })] },
  ];
  replies["/user-attachments/files/1/build%20log.txt"] = [{ status: 302, headers: { location: "/storage/1" } }];
  replies["/storage/1"] = [{ body: "$ llc -mcpu=gfx942 a.ll\nLLVM ERROR: out of registers\n" }];
  replies["/user-attachments/files/3/away.txt"] = [{ status: 302, headers: { location: `${elsewhere}/storage/1` } }];
  replies["/acme/files/files/4/env.txt"] = [{ body: `GH=ghp_${"a1".repeat(18)}\n` }];

  expect(await run("acme/files")).toMatchObject({ files: 2, faults: 2 });
  expect(faults).toEqual([expect.stringMatching(/gone.txt: .*404/), expect.stringMatching(/away.txt: .*another host/)]);
  expect(await run("acme/files")).toMatchObject({ files: 0 });
  expect(await issuesOf("acme/files")).toMatchObject([
    {
      targets: ["gfx942"],
      updatedAt: new Date("2024-03-02T10:00:00Z"),
      attachments: [
        { name: "build log.txt", commentId: null, private: false },
        { name: "env.txt", commentId: expect.any(Number), private: true },
      ],
    },
  ]);
  expect(requests.filter(({ headers }) => `http://${headers.host}` !== url)).toEqual([]);
  expect(requests.filter((request) => request.headers.authorization && !request.url?.startsWith("/api/"))).toEqual([]);
  expect(await db().activity.count()).toBe(0);
});

test("only github.com's own hosts count as its uploads", () => {
  const image = "https://user-images.githubusercontent.com/1/a.png";
  const text = `<img src="${image}"> https://github.com/a/b/issues/1 https://github.com.example.com/a/b/files/1/a.txt`;
  expect(findUploads(text, "https://github.com")).toEqual([image]);
  const hosts = [
    "https://objects.githubusercontent.com",
    "http://objects.githubusercontent.com",
    "https://example.s3.amazonaws.com",
  ];
  expect(hosts.map((host) => isUploadHost(new URL(host), "https://github.com"))).toEqual([true, false, false]);
});
