import { createHmac } from "node:crypto";
import { hashPassword } from "@/lib/accounts/passwords";
import { hashSecret } from "@/lib/accounts/secrets";
import { db } from "@/lib/db/client";
import { sign } from "@/lib/notifications/mail/signatures";
import { unsubscribeUrl } from "@/lib/notifications/mail/unsubscribe";
import { crashLog } from "@/lib/testing/crash-log";
import { pushOf } from "@/lib/testing/push";
import { action, api, type Call, http } from "./calls";
import { backgroundWork } from "./database";
import { attach, PROGRAM, runRequest, startRun } from "./seed";
import { type Caller, type Site, WEBHOOK_SECRET } from "./site";

export interface Write {
  /** It works when made by `by`, after those before it in the list. */
  call: Call;
  by: Caller;
  /** Whoever is signed in may make it. */
  isForMembers?: true;
  /** It rests on a secret in the call and not on who sends it. This is the call with a wrong one. */
  forged?: Call;
}

const PASSWORD = "a long password";

function byEach(by: Caller, calls: Call[], more: Partial<Write> = {}): Write[] {
  return calls.map((call) => ({ call, by, ...more }));
}

function lastPartOf(url: string): string {
  return url.slice(url.lastIndexOf("/") + 1);
}

/** Things that are no outsider's. REST and the server actions each get their own, since they delete them. */
async function makeTargets(site: Site, name: string) {
  const admin = await site.addPerson(`${name}-admin`, "admin");
  const owner = await site.addPerson(`${name}-owner`);
  const person = await site.addPerson(`${name}-person`);
  const fileIssue = async (fields: object = {}): Promise<number> =>
    (await owner.api("POST /issues", { title: name, ...fields })).number;
  const idOf = async (made: Promise<{ id: number }>): Promise<number> => (await made).id;

  const [issue, other, secret, locked] = [
    await fileIssue(),
    await fileIssue(),
    await fileIssue({ confidential: true }),
    await fileIssue(),
  ];
  await admin.api(`PATCH /issues/${locked}`, { locked: true });
  await admin.api(`POST /issues/${issue}/comments`, { body: "So that its author is notified." });
  await owner.api(`PATCH /issues/${issue}`, { title: `${name} again`, body: "Edited" });
  await owner.api(`POST /issues/${issue}/sightings`, { outcome: "fails", target: "gfx90a" });
  const file = await attach(owner, issue, "kernel.ll", PROGRAM);
  const [run, reducing] = [await startRun(admin, issue, file), await startRun(admin, issue, file)];
  await db().runResult.updateMany({
    where: { runId: { in: [run, reducing] } },
    data: { outcome: "fails", verdict: "different-failure" },
  });
  await admin.api(`POST /runs/${reducing}/reduction`);
  const [comment, hidden] = [
    await idOf(owner.api(`POST /issues/${issue}/comments`, { body: "Shown" })),
    await idOf(owner.api(`POST /issues/${issue}/comments`, { body: "Hidden" })),
  ];
  await db().comment.update({ where: { id: hidden }, data: { hidden: true } });
  await admin.api("POST /invitations", { role: "reporter", note: name });
  return {
    ...{ name, admin, owner, person, issue, other, secret, locked, file, run, reducing, comment, hidden },
    draft: await attach(owner, null, "draft.txt", name),
    revision: await idOf(db().revision.findFirstOrThrow({ where: { issueNumber: issue } })),
    renaming: await idOf(
      db().event.findFirstOrThrow({ where: { issueNumber: issue, change: { path: ["type"], equals: "renamed" } } }),
    ),
    sighting: await idOf(db().sighting.findFirstOrThrow({ where: { issueNumber: issue } })),
    invitation: await idOf(db().accountLink.findFirstOrThrow({ where: { note: name } })),
    label: await idOf(admin.api("POST /labels", { name })),
    milestone: await idOf(admin.api("POST /milestones", { name })),
    rule: await idOf(admin.api("POST /rules", ruleNamed(name))),
    search: await idOf(owner.api("POST /saved-searches", { name, query: "is:locked" })),
    token: await idOf(owner.api("POST /tokens", { name })),
    unsubscribe: lastPartOf(await unsubscribeUrl({ userId: owner.id, issueNumber: other })),
  };
}

type Targets = Awaited<ReturnType<typeof makeTargets>>;

function ruleNamed(name: string): object {
  return { name, query: "tool:nvcc", effect: "label", target: "crash" };
}

const SIGHTING = { outcome: "works", target: "gfx1100" };
const EVERY_NOTIFICATION = { upTo: 2_000_000_000 };

function push(site: Site, number: number, secret: string): Call {
  const body = JSON.stringify(pushOf([`Fixes ${site.url}/issues/${number}`]));
  const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  return api("POST /webhooks/github", body, { "x-github-event": "push", "x-hub-signature-256": signature });
}

function restWrites(site: Site, t: Targets): Write[] {
  const issue = `/issues/${t.issue}`;
  const patches = (...changes: object[]): Call[] => changes.map((change) => api(`PATCH ${issue}`, change));
  const additions = (number: number): Call[] => [
    api(`POST /issues/${number}/comments`, { body: "More" }),
    api(`POST /issues/${number}/attachments?name=more.txt`, "More"),
    api(`POST /issues/${number}/sightings`, SIGHTING),
  ];
  return [
    ...byEach(
      t.owner,
      [
        api("POST /notifications/read", EVERY_NOTIFICATION),
        api("POST /issues", { title: "New" }),
        api("POST /crash-reports", { title: "New", body: crashLog({ message: "reported by a script" }) }),
        api("POST /attachments?name=new.txt", "New"),
        api(`PUT /labels/${t.label}/following`),
        api(`DELETE /labels/${t.label}/following`),
        api("POST /saved-searches", { name: "New", query: "is:open" }),
        api("POST /tokens", { name: "New" }),
        api("PUT /me/address", { address: "new@example.com" }),
        api("DELETE /me/address"),
      ],
      { isForMembers: true },
    ),
    ...byEach(t.admin, [
      api(`POST /runs/${t.run}/reduction`),
      api(`DELETE /runs/${t.reducing}/reduction`),
      api(`POST ${issue}/runs`, runRequest(t.file)),
      api(`DELETE /runs/${t.run}`),
      ...additions(t.locked),
      ...patches({ labels: [t.name] }, { assignees: [t.admin.login] }, { milestone: t.name }),
      ...patches({ fixedIn: { rocm: "7.0.1" } }),
      api(`PUT ${issue}/comments/${t.comment}/hidden`),
      api(`DELETE ${issue}/comments/${t.hidden}/hidden`),
      api(`POST ${issue}/questions`, { body: "Which GPU?" }),
      api("POST /issues/bulk", { issues: [t.issue], patch: { labels: ["hang"] } }),
    ]),
    ...byEach(t.owner, [
      ...additions(t.secret),
      api(`PUT /issues/${t.secret}/following`),
      api(`DELETE /issues/${t.secret}/following`),
      api("POST /issues", { title: "With another's draft", attachments: [{ id: t.draft }] }),
      api(`PUT ${issue}/not-duplicates/${t.other}`),
      ...patches({ title: "Renamed" }, { body: "Rewritten" }, { facts: { targets: ["gfx908"] } }),
      ...patches({ links: ["https://elsewhere.example/1"] }, { state: "closed" }, { duplicateOf: t.other }),
      api(`PATCH ${issue}/comments/${t.comment}`, { body: "Rewritten" }),
      api(`DELETE ${issue}/comments/${t.comment}`),
      api(`DELETE ${issue}/edits/${t.revision}`),
      api(`DELETE ${issue}/events/${t.renaming}`),
      api(`PATCH ${issue}/sightings/${t.sighting}`, { dismissed: true }),
      api(`PATCH /attachments/${t.file}`, { private: true }),
      api(`DELETE /attachments/${t.file}`),
      ...patches({ confidential: true }),
      api(`PATCH /saved-searches/${t.search}`, { name: "Renamed" }),
      api(`PUT /saved-searches/${t.search}/following`),
      api(`DELETE /saved-searches/${t.search}/following`),
      api(`DELETE /saved-searches/${t.search}`),
      api(`DELETE /tokens/${t.token}`),
    ]),
    ...byEach(t.admin, [
      ...patches({ locked: true }),
      api(`PATCH /issues/${t.secret}`, { confidential: false }),
      api(`DELETE ${issue}`),
      ...(["label", "milestone", "rule"] as const).flatMap((kind) => [
        api(`POST /${kind}s`, kind === "rule" ? ruleNamed("New") : { name: "New" }),
        api(`PATCH /${kind}s/${t[kind]}`, { name: "Renamed" }),
        api(`DELETE /${kind}s/${t[kind]}`),
      ]),
      api("POST /invitations", { role: "admin" }),
      api(`DELETE /invitations/${t.invitation}`),
      api(`PATCH /people/${t.person.id}`, { role: "admin" }),
      api(`POST /people/${t.person.id}/reset-link`),
      api(`DELETE /people/${t.person.id}/credentials`),
      api("PATCH /tracker", { isPublic: false }),
    ]),
    {
      by: site.visitor,
      call: push(site, t.other, WEBHOOK_SECRET),
      forged: push(site, t.other, "wrong"),
    },
    {
      by: site.visitor,
      call: http(`POST /unsubscribe/${t.unsubscribe}/one-click`),
      forged: http(`POST /unsubscribe/${t.unsubscribe}0/one-click`),
    },
  ];
}

/** The one route of next-auth's that writes without a password. It takes a token that is tied to a cookie. */
async function signOut(site: Site, { login, headers }: Caller): Promise<Write> {
  const answer = await site.ask(site.visitor, http("GET /api/auth/csrf"));
  const cookies = answer.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  const withToken = (token: string): Call =>
    http("POST /api/auth/signout", `csrfToken=${token}`, { "content-type": "application/x-www-form-urlencoded" });
  return {
    by: { login, headers: { ...headers, cookie: [headers.cookie, ...cookies].join("; ") } },
    call: withToken(JSON.parse(answer.text).csrfToken),
    forged: withToken("wrong"),
  };
}

/** Those that rest on a password or a link. */
async function accountWrites(site: Site, { admin, person, unsubscribe }: Targets): Promise<Write[]> {
  const passwordHash = await hashPassword(PASSWORD);
  const member = await db().user.create({ data: { login: "member", passwordHash } });
  const setUp = "the-set-up-secret";
  await db().accountLink.create({
    data: { purpose: "setup", hash: hashSecret(setUp), expiresAt: new Date("2999-01-01") },
  });
  const invitation = lastPartOf((await admin.api("POST /invitations", { role: "reporter" })).url);
  const reset = lastPartOf((await admin.api(`POST /people/${member.id}/reset-link`)).url);
  const request = { userId: person.id, address: "confirmed@example.com", requestedAt: new Date() };
  await db().addressRequest.create({ data: request });
  const signature = await sign(["confirm-address", person.id, request.address, request.requestedAt.getTime()]);

  const withSecret = (secret: string, call: (secret: string) => Call): Write => ({
    by: site.visitor,
    call: call(secret),
    forged: call(`${secret}0`),
  });
  return [
    withSecret(PASSWORD, (password) => action("signInAction", { login: member.login, password })),
    withSecret(setUp, (secret) => action("setUpAction", secret, { login: "first", password: PASSWORD })),
    withSecret(invitation, (secret) =>
      action("acceptInvitationAction", secret, { login: "invited", password: PASSWORD }),
    ),
    withSecret(reset, (secret) => action("resetPasswordAction", secret, { password: PASSWORD })),
    withSecret(`${person.id}-${signature}`, (token) => action("confirmAddressAction", token)),
    withSecret(unsubscribe, (token) => action("unsubscribeAction", token, "issue")),
    // The last write of REST has made the tracker private.
    { by: admin, call: action("setVisibilityAction", { visibility: "public" }) },
    {
      by: site.visitor,
      call: action("signUpAction", { login: "newcomer", password: PASSWORD }),
      forged: action("signUpAction", { login: admin.login, password: PASSWORD }),
    },
  ];
}

async function actionWrites(t: Targets): Promise<Write[]> {
  const imported = await db().user.create({
    data: { login: "ada@github.com", imported: true, disabledAt: new Date() },
  });
  return [
    ...byEach(
      t.owner,
      [
        action("markReadAction", EVERY_NOTIFICATION),
        action("createIssueAction", { title: "New" }),
        action("followLabelAction", t.label, true),
        action("saveSearchAction", { name: "New", query: "is:open" }),
        action("createTokenAction", { name: "New" }),
        action("requestAddressAction", { address: "new@example.com" }),
        action("removeAddressAction"),
        action("changePasswordAction", { password: PASSWORD }),
      ],
      { isForMembers: true },
    ),
    ...byEach(t.admin, [
      action("startReductionAction", t.run),
      action("cancelReductionAction", t.reducing),
      action("startRunAction", t.issue, runRequest(t.file)),
      action("deleteRunAction", t.run),
      action("setCommentHiddenAction", t.issue, t.comment, true),
      action("askReporterAction", t.issue, { body: "Which GPU?" }),
      action("bulkEditAction", { issues: [t.issue], patch: { labels: ["hang"] } }),
    ]),
    ...byEach(t.owner, [
      action("addCommentAction", t.secret, { body: "More" }),
      action("addReportAction", t.secret, { body: "On gfx90a too", report: {} }),
      action("addSightingAction", t.secret, SIGHTING),
      action("followIssueAction", t.secret, true),
      action("updateIssueAction", t.issue, { title: "Renamed" }),
      action("markNotDuplicateAction", t.issue, t.other),
      action("editCommentAction", t.issue, t.comment, { body: "Rewritten" }),
      action("deleteCommentAction", t.issue, t.comment),
      action("deleteRevisionAction", t.issue, t.revision),
      action("deleteEventAction", t.issue, t.renaming),
      action("dismissSightingAction", t.issue, t.sighting, true),
      action("setAttachmentPrivateAction", t.file, true),
      action("deleteAttachmentAction", t.file),
      action("renameSearchAction", t.search, { name: "Renamed" }),
      action("followSearchAction", t.search, true),
      action("deleteSearchAction", t.search),
      action("revokeCredentialAction", t.token),
    ]),
    ...byEach(t.admin, [
      action("deleteIssueAction", t.issue),
      action("saveLabelAction", t.label, { name: "Saved" }),
      action("deleteLabelAction", t.label),
      action("saveMilestoneAction", t.milestone, { name: "Saved" }),
      action("deleteMilestoneAction", t.milestone),
      action("saveRuleAction", t.rule, ruleNamed("Saved")),
      action("deleteRuleAction", t.rule),
      action("createInvitationAction", { role: "admin" }),
      action("revokeInvitationAction", t.invitation),
      action("updatePersonAction", t.person.id, { role: "admin" }),
      action("createResetLinkAction", t.person.id),
      action("revokeAccessAction", t.person.id),
      action("linkImportedPersonAction", imported.id, t.owner.login),
    ]),
    { by: t.owner, call: action("signOutAction"), isForMembers: true },
  ];
}

/** Every call that changes something, with valid input. */
export async function listWrites(site: Site): Promise<Write[]> {
  const [forRest, forActions] = [await makeTargets(site, "rest"), await makeTargets(site, "actions")];
  const writes = [
    ...restWrites(site, forRest),
    await signOut(site, forRest.owner),
    ...(await accountWrites(site, forActions)),
    ...(await actionWrites(forActions)),
  ];
  await backgroundWork();
  return writes;
}
