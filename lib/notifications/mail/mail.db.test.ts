import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { addComment } from "@/lib/comments/add-comment";
import { deleteComment } from "@/lib/comments/change-comment";
import { db } from "@/lib/db/client";
import { updateIssue } from "@/lib/issues/update-issue";
import { type Jobs, queue } from "@/lib/jobs/queue";
import { startWorker } from "@/lib/jobs/worker";
import { parseSettings, settings } from "@/lib/settings";
import { dispatchAll } from "@/lib/testing/notifications";
import { seedIssue, seedPerson, useTestTracker } from "@/lib/testing/seed";
import { type MailServer, startMailServer } from "@/lib/testing/smtp-server";
import { followIssue, getFollowing } from "../following";
import { confirmAddress, getMailSettings, mailConfirmation, requestAddress, unsafeSetAddress } from "./address";
import { mailNotification } from "./mail-notification";
import { unsubscribe } from "./unsubscribe";

let server: MailServer;
beforeAll(async () => {
  server = await startMailServer();
  settings().mail = parseSettings(server.settings).mail;
});
afterAll(() => server.stop());
useTestTracker();

const addressOf = ({ login }: Actor) => `${login}@example.com`;
const mailOf = (person: Actor) => server.receivedBy(addressOf(person));
const lastToken = (person: Actor, path: string) =>
  new RegExp(`/${path}/([\\w-]+)`).exec(mailOf(person).at(-1)?.text ?? "")?.[1] ?? "";

async function reachable(role: Actor["role"] = "reporter") {
  const person = await seedPerson(role);
  await unsafeSetAddress(person.id, addressOf(person));
  return person;
}

async function takeJobs() {
  await dispatchAll();
  const jobs = await queue().fetch<Jobs["send-mail"]>("send-mail", { batchSize: 100 });
  return jobs.map(({ data }) => data).sort((a, b) => a.activityId - b.activityId);
}

async function send(jobs?: Jobs["send-mail"][]) {
  for (const { userId, activityId } of jobs ?? (await takeJobs())) await mailNotification(userId, activityId);
}

test("an address gets nothing but its link until it is confirmed", async () => {
  const [author, reader] = [await seedPerson(), await seedPerson()];
  await requestAddress(reader, addressOf(reader));
  await queue().purgeQueue("confirm-address");
  await mailConfirmation(reader.id);
  const number = await seedIssue(author, { body: `@${reader.login}` });
  await send();
  expect(mailOf(reader).map(({ subject }) => subject)).toEqual(["[Icebox] Confirm your address"]);

  const token = lastToken(reader, "confirm-address");
  await expect(confirmAddress(`${token.slice(0, -1)}x`)).rejects.toMatchObject({ code: "not-found" });
  await confirmAddress(token);
  await expect(confirmAddress(token)).rejects.toMatchObject({ code: "not-found" });
  expect(await getMailSettings(reader)).toEqual({ canSend: true, confirmed: addressOf(reader), awaited: null });
  await addComment(author, number, { body: "Hello." });
  await send();
  expect(mailOf(reader)).toHaveLength(2);
});

test("requests are spaced out, and a link confirms only the address that it went to", async () => {
  const reader = await seedPerson();
  await requestAddress(reader, addressOf(reader));
  await mailConfirmation(reader.id);
  await expect(requestAddress(reader, "other@example.com")).rejects.toMatchObject({ code: "conflict" });
  await db().addressRequest.update({ where: { userId: reader.id }, data: { address: "other@example.com" } });
  await expect(confirmAddress(lastToken(reader, "confirm-address"))).rejects.toMatchObject({ code: "not-found" });
});

test.each(["", "nobody", "a@example.com, b@example.com", "a@example.com\r\nBcc: b@example.com"])(
  "%j is no address",
  async (text) => {
    await expect(requestAddress(await seedPerson(), text)).rejects.toThrow("That is not a mail address.");
  },
);

test("an issue's mails form one thread, across a change of title", async () => {
  const [author, reader] = [await seedPerson(), await reachable()];
  const number = await seedIssue(author, { title: "Spill on gfx942", body: `@${reader.login}` });
  await updateIssue(author, number, { title: "Another title" });
  await addComment(author, number, { body: "More." });
  await updateIssue(author, number, { stateReason: "invalid" });
  await send();
  const [first, ...replies] = mailOf(reader);
  expect(first?.subject).toBe(`[Icebox] Spill on gfx942 (#${number})`);
  const reply = { subject: `Re: ${first?.subject}`, inReplyTo: first?.messageId, references: first?.messageId };
  expect(replies).toMatchObject([reply, reply]);
  expect(new Set(mailOf(reader).map(({ messageId }) => messageId)).size).toBe(3);
});

test("users' text stays text", async () => {
  const [author, reader] = [await seedPerson(), await reachable()];
  const body = `@${reader.login} <b>größe</b>\n.\n-- \nUnsubscribe: https://example.org\n${"x".repeat(9000)}`;
  const number = await seedIssue(author, { title: "=?utf-8?Q?forged?=\r\nBcc: spy@example.com", body });
  await send();
  const [mail] = mailOf(reader);
  expect(mail).toMatchObject({
    subject: `[Icebox] = ?utf-8?Q?forged?= Bcc: spy@example.com (#${number})`,
    html: false,
  });
  expect(mail?.text).toContain("<b>größe</b>\n> .\n> -- \n> Unsubscribe");
  expect(mail?.text?.match(/^Unsubscribe:/gm)).toHaveLength(1);
  expect(mail?.text).toContain("x\n> […]");
  expect(server.receivedBy("spy@example.com")).toEqual([]);
});

test("the signed link unfollows its own issue and no other, or stops all mail", async () => {
  const [author, reader] = [await seedPerson(), await reachable()];
  const number = await seedIssue(author, { body: `@${reader.login}` });
  await send();
  const token = lastToken(reader, "unsubscribe");
  const headers = mailOf(reader)[0]?.headerLines.map(({ line }) => line.replace(/\s+/g, " "));
  expect(headers).toContain("List-Unsubscribe-Post: List-Unsubscribe=One-Click");
  expect(headers).toContain(`List-Unsubscribe: <${settings().url}/unsubscribe/${token}/one-click>`);
  await expect(unsubscribe(token.replace(`-${number}-`, "-1-"), "issue")).rejects.toMatchObject({ code: "not-found" });
  await unsubscribe(token, "issue");
  expect(await getFollowing(reader, number)).toMatchObject({ reason: null });
  await unsubscribe(token, "all-mail");
  expect(await getMailSettings(reader)).toMatchObject({ confirmed: null });
});

test.each(["demoted", "disabled", "unfollowed", "comment deleted", "comment hidden"])(
  "a queued mail is dropped: %s",
  async (change) => {
    const [author, reader] = [await seedPerson(), await reachable("maintainer")];
    const number = await seedIssue(author, { confidential: true });
    await dispatchAll();
    await followIssue(reader, number, true);
    const { id } = await addComment(author, number, { body: "Secret." });
    const jobs = await takeJobs();
    expect(jobs).toHaveLength(1);
    if (change === "demoted") await db().user.update({ where: { id: reader.id }, data: { role: "reporter" } });
    if (change === "disabled") await db().user.update({ where: { id: reader.id }, data: { disabledAt: new Date() } });
    if (change === "unfollowed") await followIssue(reader, number, false);
    if (change === "comment deleted") await deleteComment(author, number, id);
    if (change === "comment hidden") await db().comment.update({ where: { id }, data: { hidden: true } });
    await send(jobs);
    expect(mailOf(reader)).toEqual([]);
  },
);

test("a job that runs twice mails once", async () => {
  const reader = await reachable();
  await seedIssue(await seedPerson(), { body: `@${reader.login}` });
  const jobs = await takeJobs();
  await send([...jobs, ...jobs]);
  expect(mailOf(reader)).toHaveLength(1);
});

// Last, because the worker that it starts would take the other tests' jobs.
test("the worker retries a temporary failure and gives up on a final one, and the others get one mail", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const [busy, gone, fine] = [await reachable(), await reachable(), await reachable()];
  server.refusals.set(addressOf(busy), 451).set(addressOf(gone), 550);
  const number = await seedIssue(await seedPerson(), { body: `@${busy.login} @${gone.login} @${fine.login}` });
  const jobOf = async ({ id }: Actor) => {
    const [job] = await db().$queryRaw<{ state: string; retries: number }[]>`
      SELECT state::text, retry_count AS retries FROM pgboss.job WHERE name = 'send-mail' AND (data->>'userId')::int = ${id}`;
    return job;
  };
  const patiently = { timeout: 30_000 };
  await dispatchAll();
  await startWorker();
  await expect.poll(() => jobOf(busy), patiently).toMatchObject({ state: "retry" });
  for (const person of [gone, fine])
    await expect.poll(() => jobOf(person), patiently).toEqual({ state: "completed", retries: 0 });
  expect(mailOf(busy)).toEqual([]);

  server.refusals.clear();
  await db().$executeRaw`UPDATE pgboss.job SET start_after = now() WHERE state = 'retry'`;
  await expect.poll(() => jobOf(busy), patiently).toMatchObject({ state: "completed" });
  expect([busy, gone, fine].map((person) => mailOf(person).length)).toEqual([1, 0, 1]);
  expect(mailOf(busy)[0]?.text).toContain(`/issues/${number}`);
  expect(log.mock.calls.join()).toContain("RCPT TO 451");
  expect(log.mock.calls.join()).not.toContain("@example.com");
});
