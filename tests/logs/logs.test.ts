import { afterAll, beforeAll, expect, test } from "vitest";
import { postAction } from "@/bench/server-actions";
import { createSession, createToken } from "@/lib/accounts/credentials";
import { newSecret } from "@/lib/accounts/secrets";
import { addUser } from "@/lib/accounts/users";
import { db } from "@/lib/db/client";
import { RATES } from "@/lib/rate-limits/rates";
import { useTestTracker } from "@/lib/testing/seed";
import { startTracker, type Tracker } from "@/lib/testing/tracker";

useTestTracker({ isPublic: true });

const secrets = {
  password: newSecret(),
  link: newSecret(),
  webhook: newSecret(),
  report: newSecret(),
  query: newSecret(),
  session: "",
  token: "",
};
let tracker: Tracker;
let entries: Record<string, unknown>[];

beforeAll(async () => {
  const ada = await addUser({ login: "ada", role: "admin", password: secrets.password });
  secrets.session = await createSession(ada.id, "test");
  secrets.token = await createToken(ada, "test");
  tracker = await startTracker({
    DATABASE_URL: process.env.DATABASE_URL ?? "",
    ICEBOX_GITHUB_WEBHOOK_SECRET: `${secrets.webhook}\r`,
    ICEBOX_LOG_LEVEL: "debug",
  });
  const { url } = tracker;
  const cookie = `icebox-session=${secrets.session}`;
  const headers = { authorization: `Bearer ${secrets.token}`, cookie };
  const call = (path: string, body?: object) =>
    fetch(url + path, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) }).then((r) => r.text());

  for (const page of ["setup", "invitation", "reset-password", "confirm-address", "unsubscribe"]) {
    await call(`/${page}/${secrets.link}`);
  }
  await call(`/issues?q=${secrets.query}`);
  await call(`/api/auth/callback/github?code=${secrets.query}`);
  await call(`/api/v1/${secrets.webhook}`);
  await postAction(`${url}/sign-in`, "", "signInAction", [{ login: secrets.password, password: secrets.password }]);
  for (let guess = 0; guess <= RATES.guess.points; guess++)
    await postAction(`${url}/sign-in`, "", "signInAction", [{ login: "nobody", password: secrets.password }]);

  // PostgreSQL answers a broken constraint with the whole row.
  await db().$executeRaw`ALTER TABLE issues ADD CONSTRAINT full_up CHECK (false)`;
  await db().$executeRaw`ALTER TABLE credentials ADD CONSTRAINT full_up CHECK (false) NOT VALID`;
  await call("/api/v1/issues", { title: secrets.report, confidential: true });
  await postAction(`${url}/issues/new`, cookie, "createIssueAction", [{ title: secrets.report }]);
  await postAction(`${url}/sign-in`, "", "signInAction", [{ login: "ada", password: secrets.password }]);
  await db().$executeRaw`ALTER TABLE labels RENAME TO lost_labels`;
  await call("/labels");

  await tracker.stop();
  const lines = tracker.output().trim().split("\n");
  entries = lines.filter((line) => line !== `Icebox is running at ${url}`).map((line) => JSON.parse(line));
});
afterAll(() => tracker?.stop());

test("each line is an entry with a level, a time and a message", () => {
  for (const entry of entries) {
    expect(entry).toMatchObject({
      level: expect.stringMatching(/^(debug|info|warn|error)$/),
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      msg: expect.stringMatching(/\w/),
    });
  }
  expect(entries.filter(({ level }) => level === "info").map(({ msg }) => msg)).toEqual(["Started.", "Stopping."]);
});

test("a failure is logged with its cause and its request, also when Next reports it", () => {
  const failure = (message: RegExp) =>
    expect.objectContaining({ error: expect.objectContaining({ message: expect.stringMatching(message) }) });
  expect(entries).toEqual(
    expect.arrayContaining([
      failure(/"issues" violates check constraint "full_up"/),
      expect.objectContaining({ level: "error", method: "POST", path: "/api/v1/issues", status: 500 }),
      failure(/labels.* does not exist/),
      expect.objectContaining({ level: "debug", path: "/invitation/[masked]" }),
    ]),
  );
});

test("too many wrong passwords are logged with their address", () => {
  const refusals = entries.filter(({ msg }) =>
    /^Refused a form from \S*(127\.0\.0\.1|::)\S*: Too many/.test(String(msg)),
  );
  expect(refusals).toMatchObject([{ level: "warn" }]);
});

test.each(Object.keys(secrets) as (keyof typeof secrets)[])("the %s is not in the log", (name) => {
  expect(tracker.output()).not.toContain(secrets[name]);
});
