// This process and the server share one database, so what one of them counts the other must hold to.
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { actionValue, postAction } from "@/bench/server-actions";
import type { Actor, Role } from "@/lib/accounts/actor";
import { createSession, createToken } from "@/lib/accounts/credentials";
import { unsafeCreateResetLink } from "@/lib/accounts/links";
import { addUser } from "@/lib/accounts/users";
import { db } from "@/lib/db/client";
import { deleteEndedCounters, spend } from "@/lib/rate-limits/counters";
import { limitGuesses } from "@/lib/rate-limits/limit-guesses";
import { RATES, type RateName } from "@/lib/rate-limits/rates";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { startTracker, type Tracker } from "@/lib/testing/tracker";

useTestTracker({ isPublic: true });

const HERE = "127.0.0.1";
const PASSWORD = "wavefronts of sixty-four";
let tracker: Tracker;
let url: string;
let forgeries = 0;

beforeAll(async () => {
  tracker = await startTracker({ DATABASE_URL: process.env.DATABASE_URL ?? "" });
  url = `http://${HERE}:${tracker.env.PORT}`;
  await seedIssue(await seedPerson("maintainer"));
  await addUser({ login: "ada", role: "admin", password: PASSWORD });
});
afterAll(() => tracker?.stop());
beforeEach(() => db().rateLimit.deleteMany());

/** Every request claims to come from somewhere new. */
function forged() {
  const address = `198.51.100.${++forgeries % 250}`;
  return { "x-forwarded-for": address, "x-real-ip": address, "x-icebox-client": address, forwarded: `for=${address}` };
}

function leave(points: number, rate: RateName, who: Actor | string) {
  return spend(rate, typeof who === "string" ? who : `account ${who.id}`, RATES[rate].points - points);
}

async function post(who: Actor | null, path: string, body: object) {
  const response = await fetch(`${url}/api/v1${path}`, {
    method: "POST",
    headers: { ...forged(), ...(who && { authorization: `Bearer ${await createToken(who, "test")}` }) },
    body: Buffer.isBuffer(body) ? new Uint8Array(body) : JSON.stringify(body),
  });
  return { status: response.status, wait: Number(response.headers.get("retry-after")), json: await response.json() };
}

/** "ok", or why not. */
async function act(who: Actor | null, page: string, name: string, ...args: unknown[]) {
  const cookie = who ? `icebox-session=${await createSession(who.id, "test")}` : "";
  return postAction(url + page, cookie, name, args, forged())
    .then(actionValue)
    .then(
      () => "ok",
      (error) => error.message,
    );
}

const signIn = (login: string, password: string) => act(null, "/sign-in", "signInAction", { login, password });

const CALLS: [RateName, string, object][] = [
  ["write", "/issues", { title: "It crashes" }],
  ["write", "/issues/1/comments", { body: "Here too" }],
  ["analysis", "/analyze", { text: "LLVM ERROR: out of lanes" }],
  ["analysis", "/similar", { text: "LLVM ERROR: out of lanes" }],
  ["analysis", "/markdown", { text: "*text*" }],
  ["upload", "/attachments?name=a.log", Buffer.from("a log")],
];

test.each(CALLS)("a reporter's last %s goes through, and the next POST %s is refused", async (rate, path, body) => {
  const [reporter, other] = [await seedPerson(), await seedPerson()];
  await leave(1, rate, reporter);
  expect((await post(reporter, path, body)).status).toBeLessThan(300);
  const { status, wait, json } = await post(reporter, path, body);
  expect([status, json.error.code]).toEqual([429, "rate-limited"]);
  expect(json.error.message).toMatch(/^Too many .* Try again in \d+ (seconds|minutes)\.$/);
  expect(wait).toBeGreaterThan(0);
  expect(wait).toBeLessThanOrEqual(RATES[rate].minutes * 60);
  expect((await post(other, path, body)).status).toBeLessThan(300);
});

test.each<Role>(["maintainer", "admin"])("a %s is not limited", async (role) => {
  const person = await seedPerson(role);
  for (const rate of ["write", "analysis", "upload"] as const) await leave(0, rate, person);
  for (const [, path, body] of CALLS) expect((await post(person, path, body)).status).toBeLessThan(300);
});

test("the browser counts against the same limits as the API, and can still read", async () => {
  const reporter = await seedPerson();
  await leave(0, "write", reporter);
  await leave(0, "analysis", reporter);
  expect(await act(reporter, "/issues/new", "createIssueAction", { title: "More" })).toMatch("Too many changes");
  expect(await act(reporter, "/issues/1", "addCommentAction", 1, { body: "More" })).toMatch("Too many changes");
  expect(await act(reporter, "/issues/new", "previewReportAction", { body: "More" })).toMatch("Too many texts");
  expect(await act(reporter, "/issues/1", "labelOptionsAction")).toBe("ok");
});

test("calls sent together do not pass the limit, and visitors are counted by their real address", async () => {
  await leave(5, "analysis", HERE);
  const answers = await Promise.all(Array.from({ length: 20 }, () => post(null, "/analyze", { text: "llc" })));
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(5).fill(200), ...Array(15).fill(429)]);
});

test("a large text or file costs more, and a refused file leaves nothing", async () => {
  const reporter = await seedPerson();
  await leave(2, "analysis", reporter);
  expect((await post(reporter, "/analyze", { text: "a".repeat(2 * RATES.analysis.bytesPerPoint) })).status).toBe(429);

  await leave(1, "upload", reporter);
  const file = Buffer.alloc(RATES.upload.bytesPerPoint);
  expect((await post(reporter, "/attachments?name=a.bin", file)).status).toBe(429);
  expect(await db().attachment.count({ where: { uploaderId: reporter.id } })).toBe(0);
});

test("sign-ups from one address are limited", async () => {
  await leave(1, "sign-up", HERE);
  expect(await act(null, "/sign-up", "signUpAction", { login: "first", password: PASSWORD })).toBe("ok");
  expect(await act(null, "/sign-up", "signUpAction", { login: "next", password: PASSWORD })).toMatch(
    "Too many sign-ups",
  );
});

test("only wrong passwords count, under any spelling of the login, and then the right one waits too", async () => {
  await leave(1, "guess", `${HERE} ada`);
  expect(await signIn("ada", PASSWORD)).toBe("ok");
  expect(await signIn(" A\u001b[0mda", "a guess")).toMatch("The username or the password is wrong");
  expect(await signIn("ada", PASSWORD)).toMatch("Too many wrong passwords");
  expect(await limitGuesses("203.0.113.9", "ada", async () => "from elsewhere")).toBe("from elsewhere");
});

test.each<[RateName, string]>([
  ["guess-from-address", HERE],
  ["guess-at-account", "ada"],
])("guesses spread out meet the limit %s", async (rate, key) => {
  await leave(0, rate, key);
  expect(await signIn("ada", PASSWORD)).toMatch("Too many wrong passwords");
});

test("a reset link lets in someone who has run out of guesses", async () => {
  const { id, login } = await seedPerson();
  await leave(0, "guess", `${HERE} ${login}`);
  await leave(0, "guess-at-account", login);
  const { pathname } = new URL(await unsafeCreateResetLink(id));
  const secret = pathname.split("/").at(-1);
  expect(await act(null, pathname, "resetPasswordAction", secret, { password: PASSWORD })).toBe("ok");
});

test("a session cannot be used to guess its own password", async () => {
  const person = await seedPerson("maintainer");
  await leave(0, "guess", `${HERE} ${person.login}`);
  const fields = { current: "a guess", password: PASSWORD };
  expect(await act(person, "/settings", "changePasswordAction", fields)).toMatch("Too many wrong passwords");
});

test("a window that has ended starts again, and is cleaned up", async () => {
  await leave(0, "analysis", HERE);
  await leave(0, "write", HERE);
  await db().rateLimit.updateMany({ data: { expire: Date.now() - 1 } });
  expect((await post(null, "/analyze", { text: "llc" })).status).toBe(200);
  await deleteEndedCounters();
  expect(await db().rateLimit.findMany()).toMatchObject([{ points: 1 }]);
});
