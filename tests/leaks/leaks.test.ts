import contentDisposition from "content-disposition";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { TERM_KEYS } from "@/lib/search/term-help";
import { action, api, type Call, http, isPage, isPayload } from "./calls";
import { backgroundWork, changedTables, holdMail, watchTables } from "./database";
import {
  ALWAYS_PRIVATE,
  CONFIDENTIAL,
  logOf,
  PRIVATE,
  PRIVATE_FILE,
  PUBLIC,
  WITHDRAWN,
  WITHDRAWN_ISSUE,
} from "./markers";
import { type Cast, COMMENTS, FILES, ISSUES, plantPrivate, plantPublic } from "./plant";
import { listReads, withQuery } from "./reads";
import { attach } from "./seed";
import { type Caller, listOperations, type Site, startSite } from "./site";
import { differences, markersIn, markersMissingFrom, type Sweep, sweep } from "./sweep";
import { listWrites, type Write } from "./writes";

// One tracker serves every test, since starting it costs more than most of them. They run in order.

const SLOW_MS = 600_000;
const OUTSIDERS = ["a visitor", "another reporter", "a demoted maintainer"] as const;
/** The ways in, and what describes Icebox and not this tracker. */
const OPEN_TO_ALL =
  /^(startOutsideSignIn$|GET \/(sign-|\S+\/\[(secret|token)\]$|api-reference$|api\/auth\/|api\/v1\/(health|openapi\.json)$))/;

let site: Site;
let cast: Cast;
let operations: string[];
let reads: Call[];
let releaseMail: () => Promise<void>;
let outsiders: Record<(typeof OUTSIDERS)[number], Caller>;
/** An admin's token and session, until they are revoked. */
let revoked: Caller;
const before: Record<string, Sweep> = {};
const after: Record<string, Sweep> = {};
let whilePublic: Sweep;
let asInsider: Sweep;

function withToken({ login, headers, token }: Cast["insider"]): Caller {
  return { login, headers: { ...headers, authorization: `Bearer ${token}` } };
}

beforeAll(async () => {
  site = await startSite();
  operations = await listOperations(site);
  reads = listReads(operations);
  releaseMail = await holdMail();
  cast = await plantPublic(site);
  outsiders = {
    "a visitor": site.visitor,
    "another reporter": cast.reporter,
    "a demoted maintainer": withToken(cast.demoted),
  };
  revoked = withToken(cast.insider);

  // Pages cost most, so they are compared for one person, and by their HTML, which holds the payload too.
  const withHtml = reads.filter((call) => !isPayload(call));
  const withoutPages = reads.filter((call) => !isPage(call));
  await backgroundWork();
  for (const who of OUTSIDERS)
    before[who] = await sweep(site, outsiders[who], outsiders[who] === cast.reporter ? withHtml : withoutPages);
  const withdraw = await plantPrivate(cast);
  await backgroundWork();
  // It also fills any cache with what is about to be withdrawn.
  const refused = new Set(before["another reporter"].flatMap(({ call, answer }) => (answer.isOk ? [] : call)));
  const isAboutWithdrawn = ({ label }: Call) =>
    [...WITHDRAWN, `/${FILES.withdrawn}`, `${COMMENTS.withdrawn}`].some((name) => label.includes(name));
  whilePublic = await sweep(
    site,
    cast.reporter,
    withHtml.filter((call) => !refused.has(call) || isAboutWithdrawn(call)),
  );
  await withdraw();
  for (const who of OUTSIDERS.toReversed()) after[who] = await sweep(site, outsiders[who], reads);
  await backgroundWork();
  await watchTables();
}, SLOW_MS);

afterAll(() => site?.stop());

describe("reads", { timeout: SLOW_MS }, () => {
  test("an insider is shown every marker, by calls that work and change nothing", async () => {
    asInsider = await sweep(site, revoked, reads);
    expect(markersMissingFrom(asInsider, PRIVATE)).toEqual([]);
    const payloads = asInsider.filter(({ answer }) => answer.headers.get("content-type") === "text/x-component");
    const ofPages = payloads.filter(({ call }) => isPayload(call));
    expect(markersMissingFrom(ofPages, [CONFIDENTIAL.body, PRIVATE_FILE.kernel])).toEqual([]);
    const working = new Set(asInsider.filter(({ answer }) => answer.isOk).map(({ call }) => call.operation));
    const failing = new Set(reads.map(({ operation }) => operation).filter((operation) => !working.has(operation)));
    expect([...failing]).toEqual([]);
    expect(await changedTables()).toEqual([]);
  });

  test("nobody is shown a key, the hash of a secret, or another's mail address", async () => {
    const { authSecret } = await db().tracker.findFirstOrThrow();
    const hashes = [...(await db().credential.findMany()), ...(await db().accountLink.findMany())];
    const secrets = [authSecret, ...hashes.map(({ hash }) => hash), cast.owner.email, cast.customer.email];
    expect(markersIn([...asInsider, ...Object.values(after).flat()], secrets)).toEqual([]);
  });

  test("a reporter is shown what will be withdrawn while it is public, and no more", () => {
    expect(markersMissingFrom(whilePublic, WITHDRAWN)).toEqual([]);
    expect(markersIn(whilePublic, ALWAYS_PRIVATE)).toEqual([]);
  });

  // A cache that still held the first sweep's answers would leak nothing in this test, and much in use.
  test.each([
    "GET /issues",
    "GET /overview",
    "GET /api/v1/issues",
    "GET /api/v1/notifications",
    "GET /api/v1/overview",
    "GET /api/v1/releases",
    "GET /api/v1/targets",
    "GET /api/v1/search/export",
    "GET /api/v1/search/facets",
    "GET /api/v1/search/values",
    "POST /api/v1/similar",
    "facetOptionsAction",
  ])("%s shows a new issue at once", (operation) => {
    const answers = whilePublic.filter(({ call }) => call.operation === operation);
    expect(markersIn(answers, WITHDRAWN)).not.toEqual([]);
  });

  describe.each(OUTSIDERS)("%s", (who) => {
    test("is shown no marker", () => {
      expect(markersIn(after[who], PRIVATE)).toEqual([]);
    });

    test("gets the answers that they got before anything private existed", () => {
      // That a fact was corrected and a comment hidden stays on the timeline.
      const timeline = new RegExp(`^GET (/api/v1)?/issues/${ISSUES.withWithdrawn}(/events)?$`);
      // These answer with a new time or a new secret.
      const fresh = /^(GET \/api\/auth\/session|startOutsideSignIn)/;
      const compared = before[who].filter(({ call: { label } }) => !timeline.test(label) && !fresh.test(label));
      expect(differences(compared, after[who])).toEqual([]);
    });
  });

  test("no answer may be kept by a cache", () => {
    const kept = asInsider.filter(
      ({ answer }) => answer.status === 200 && !answer.headers.get("cache-control")?.includes("no-store"),
    );
    expect(kept.map(({ call }) => call.label)).toEqual(["GET /api/auth/providers", "GET /api/v1/health"]);
  });

  test("mail that was waiting goes only to those who may still read it", async () => {
    const { insider, reporter, demoted } = cast;
    const isWaiting = async (userId: number, issueNumber: number) =>
      (await db().notification.count({ where: { userId, issueNumber, mailed: false } })) > 0;
    expect(await isWaiting(reporter.id, WITHDRAWN_ISSUE.number)).toBe(true);
    expect(await isWaiting(demoted.id, CONFIDENTIAL.number)).toBe(true);

    await releaseMail();
    const markersSentTo = (email: string) => {
      const mails = site.mail.receivedBy(email).map(({ subject, text }) => `${subject} ${text}`);
      return [PUBLIC, ...PRIVATE].filter((marker) => mails.some((mail) => mail.includes(marker)));
    };
    expect(markersSentTo(insider.email)).toEqual(expect.arrayContaining([CONFIDENTIAL.body, WITHDRAWN_ISSUE.body]));
    expect(markersSentTo(reporter.email)).toEqual([PUBLIC]);
    expect(markersSentTo(demoted.email)).toEqual([PUBLIC]);
  });

  test("a private tracker shows nothing to a visitor or a revoked token, and takes no sign-up", async () => {
    // What a call is about makes no difference here, so each operation is asked once in each form.
    const working = asInsider.filter(({ answer }) => answer.isOk).map(({ call }) => call);
    const calls = [...new Map(working.toReversed().map((call) => [call.operation + isPayload(call), call])).values()];
    await cast.insider.api("PATCH /tracker", { isPublic: false });
    await cast.insider.api(`DELETE /people/${cast.insider.id}/credentials`);
    try {
      for (const caller of [site.visitor, revoked]) {
        const answers = await sweep(site, caller, calls);
        expect(markersIn(answers, [...PRIVATE, PUBLIC, cast.owner.login])).toEqual([]);
        // A payload that sends the reader to sign in says so in its body.
        const answered = answers.filter(
          ({ answer }) => answer.isOk && answer.status === 200 && !answer.text.includes("NEXT_REDIRECT"),
        );
        expect(answered.map(({ call }) => call.operation).filter((name) => !OPEN_TO_ALL.test(name))).toEqual([]);
      }
      const { text } = await site.ask(site.visitor, action("signUpAction", { login: "early", password: "12345678" }));
      expect(text).toContain('"code":"forbidden"');
    } finally {
      await db().tracker.updateMany({ data: { isPublic: true } });
    }
  });
});

describe("users' text", () => {
  const pages = () => asInsider.filter(({ answer }) => answer.headers.get("content-type")?.includes("html"));

  test("is never markup on a page, and loads no image from elsewhere", () => {
    expect(pages().filter(({ answer }) => answer.text.includes(`&lt;${PUBLIC} onload`)).length).toBeGreaterThan(10);
    const unsafe = new RegExp(`<${PUBLIC}|<img[^>]*elsewhere`);
    expect(pages().flatMap(({ call, answer }) => (unsafe.test(answer.text) ? call.label : []))).toEqual([]);
  });

  test("could run on no page: each allows only scripts with its nonce, and only its own images", () => {
    for (const { call, answer } of pages()) {
      const policy = answer.headers.get("content-security-policy") ?? "";
      const nonce = /script-src 'nonce-([\w-]+)' 'strict-dynamic';/.exec(policy)?.[1];
      expect(nonce, call.label).toBeDefined();
      expect(policy).toContain("img-src 'self' data:;");
      const scripts = answer.text.match(/<script[^>]*>/g) ?? [];
      expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
    }
  });

  test("in a file's name adds nothing to the headers", async () => {
    const id = await attach(cast.owner, null, 'a"; filename=b.html\r\nSet-Cookie: größe=1.txt', "Text");
    const { headers } = await site.ask(cast.owner, http(`GET /attachments/${id}/raw`));
    expect(contentDisposition.parse(headers.get("content-disposition") ?? "")).toMatchObject({
      type: "attachment",
      parameters: { filename: 'a"; filename=b.html Set-Cookie: größe=1.txt' },
    });
    expect(headers.has("set-cookie")).toBe(false);
  });

  test("in a search is no SQL, no pattern and no text query", async () => {
    const values = ["zz') OR ('a'='a", "%", "zz':* | !'zz\\"];
    const queries = ["", ...TERM_KEYS.map((key) => `${key}:`)].flatMap((key) =>
      values.map((value) => `${key}"${value}"`),
    );
    const calls = queries.map((query) => api(`GET ${withQuery("/issues", query)}`));
    const answers = await sweep(site, cast.owner, calls);
    const outcomes = answers.map(({ answer }) =>
      answer.status === 200 ? JSON.parse(answer.text).total : answer.status,
    );
    expect(queries.filter((_, index) => ![0, 400].includes(outcomes[index]))).toEqual([]);
    expect(outcomes).toContain(0);
  });

  test("in an address leads to no other site", async () => {
    const away = ["//elsewhere.example", "/\\elsewhere.example", "/.//elsewhere.example", "https://elsewhere.example"];
    const calls = away.flatMap((next) => [
      http(`GET /${encodeURI(next)}/`),
      http(`GET /api/auth/signin?${new URLSearchParams({ callbackUrl: next })}`),
      http(`GET /unsubscribe/${encodeURIComponent(next)}/one-click`),
      http(`GET ${withQuery("/issues", next)}&cursor=wrong`),
      action("startOutsideSignIn", "github", { next }),
    ]);
    const answers = await sweep(site, site.visitor, calls);
    const destinations = answers.flatMap(({ answer: { headers } }) => [
      ...(headers.has("location") ? [headers.get("location") as string] : []),
      // Where next-auth goes after the provider.
      ...headers.getSetCookie().flatMap((cookie) => /callback-url=([^;]+)/.exec(decodeURIComponent(cookie))?.[1] ?? []),
    ]);
    expect(destinations.length).toBeGreaterThanOrEqual(calls.length);
    expect(destinations.filter((address) => new URL(address, site.url).origin !== site.url)).toEqual([]);
  });
});

describe("writes", { timeout: SLOW_MS }, () => {
  let writes: Write[];

  beforeAll(async () => {
    writes = await listWrites(site);
  }, SLOW_MS);

  /** The attempts that change a table or show a marker. */
  async function effectsOf(attemptsAt: (write: Write) => [Caller, Call][]): Promise<string[]> {
    const effects: string[] = [];
    await changedTables();
    for (const write of writes) {
      for (const [caller, call] of attemptsAt(write))
        for (const { marker } of markersIn(await sweep(site, caller, [call]), PRIVATE))
          effects.push(`${call.label} showed ${marker} to ${caller.login}`);
      const changed = await changedTables();
      if (changed.length > 0) effects.push(`${write.call.label} changed ${changed.join(", ")}`);
    }
    return effects;
  }

  test("every page, route and action is among the reads or the writes", () => {
    const swept = [...reads, ...writes.map(({ call }) => call)].map(({ operation }) => operation);
    // Samples go only into an empty tracker, so it has a test of its own.
    expect(operations.filter((operation) => !swept.includes(operation))).toEqual(["loadDemoAction"]);
  });

  test("only a maintainer gets as far as loading the samples", async () => {
    const codeFor = async (caller: Caller) =>
      /"code":"(.*?)"/.exec((await site.ask(caller, action("loadDemoAction"))).text)?.[1];
    expect(await codeFor(cast.demoted)).toBe("forbidden");
    expect(await codeFor(await site.addPerson("maintainer", "maintainer"))).toBe("conflict");
  });

  test("nothing changes for a caller who may not", async () => {
    const effects = await effectsOf(({ call, by, isForMembers, forged }) => {
      if (forged) return [[by, forged]];
      return [revoked, ...(isForMembers ? [site.visitor] : Object.values(outsiders))].map((caller) => [caller, call]);
    });
    expect(effects).toEqual([]);
  });

  test("nothing changes when another site sends it with the session of one who may", async () => {
    const effects = await effectsOf(({ call, by: { login, headers }, forged }) => {
      // GitHub and mail providers have no origin, and another site has no secret.
      if (forged && call.operation.startsWith("POST ")) return [];
      const { origin: _, ...session } = headers;
      return [{}, { origin: "https://elsewhere.example" }].map((origin) => [
        { login, headers: { ...session, ...origin } },
        call,
      ]);
    });
    expect(effects).toEqual([]);
  });

  test("each works for one who may", async () => {
    const failures: string[] = [];
    await changedTables();
    for (const { call, by } of writes) {
      const { isOk, text } = await site.ask(by, call);
      const changed = await changedTables();
      if (!isOk) failures.push(`${call.label}: ${text.slice(0, 400)}`);
      else if (changed.length === 0) failures.push(`${call.label} changed nothing`);
    }
    expect(failures).toEqual([]);
  });

  test.each([CONFIDENTIAL, PRIVATE_FILE])("a script that meets a private crash files it as new", async (crash) => {
    const outcome = await cast.reporter.api("POST /crash-reports", { title: "Found by CI", body: logOf(crash) });
    expect(outcome).toMatchObject({ isNew: true, fix: null, issue: { regressionOf: null } });
  });
});
