import { analyze } from "@/lib/analysis/analyze";
import { signCrashes } from "@/lib/analysis/signature/sign-crashes";
import { db, pool } from "@/lib/db/client";
import { crashLog } from "@/lib/testing/crash-log";
import { backgroundWork } from "./database";
import {
  CONFIDENTIAL,
  DUPLICATE,
  HIDDEN_COMMENT,
  logOf,
  MARKUP,
  ORIGINAL,
  PERSONAL,
  PRIVATE_FILE,
  PRIVATE_RUN,
  REGRESSION,
  WITHDRAWN_COMMENT,
  WITHDRAWN_FILE,
  WITHDRAWN_FIX,
  WITHDRAWN_ISSUE,
} from "./markers";
import { addWorker, attach, PROGRAM, startRun } from "./seed";
import type { Person, Site } from "./site";

// Numbers and ids are fixed, so that a thing can be asked for before it exists.

export const ISSUES = { crash: 1, withSecrets: 2, withWithdrawn: 3, fixed: 4, duplicate: 5, again: 6 };
export const COMMENTS = { hidden: 101, withdrawn: 102, confidential: 103 };
export const FILES = { open: 101, confidential: 102, log: 103, program: 104, reduced: 105, withdrawn: 106, draft: 107 };
/** Each has one result, with the same id. */
export const RUNS = { open: 101, confidential: 102, private: 103 };
const LAST_NUMBER = 8_000_000;

export const LABEL = MARKUP;
export const MILESTONE = MARKUP;
const FIXED_CRASH = { message: "the fixed crash", pass: "Machine Instruction Scheduler" };
const LATER_FIXED_CRASH = { message: "a crash with an unknown fix", pass: "Branch relaxation pass" };

export interface Cast {
  /** An admin. */
  insider: Person;
  /** Files the public issues. */
  owner: Person;
  /** Files the confidential ones. */
  customer: Person;
  reporter: Person;
  /** A maintainer while the secrets are planted, and a reporter before and after. */
  demoted: Person;
}

async function nextId(table: string, id: number): Promise<void> {
  await pool().query("SELECT setval(pg_get_serial_sequence($1, 'id'), $2, false)", [table, id]);
}

async function file(author: Person, number: number, fields: object): Promise<void> {
  await db().tracker.updateMany({ data: { lastIssueNumber: number - 1 } });
  await author.api("POST /issues", fields);
  // Gaps in the numbers are no secret, and matching reads the last one.
  await db().tracker.updateMany({ data: { lastIssueNumber: LAST_NUMBER } });
}

async function attachAs(id: number, ...args: Parameters<typeof attach>): Promise<void> {
  await nextId("attachments", id);
  await attach(...args);
}

async function comment(id: number, author: Person, number: number, body: string): Promise<void> {
  await nextId("comments", id);
  await author.api(`POST /issues/${number}/comments`, { body });
}

interface SeededRun {
  id: number;
  number: number;
  attachmentId: number;
  target: string;
  output: string;
  summary?: string;
  commandLine?: string;
}

/** Writes the result that a worker would. */
async function run(starter: Person, { id, number, attachmentId, target, ...result }: SeededRun): Promise<void> {
  await nextId("runs", id);
  await nextId("run_results", id);
  await startRun(starter, number, attachmentId, target);
  const crashes = signCrashes(analyze(result.output).crashes, { targets: [target], command: null }) as object[];
  await db().runResult.update({
    where: { id },
    data: { outcome: "fails", milliseconds: 1, crashes, ...result, job: { delete: true } },
  });
  // Any change to the file has its runs judged.
  const { private: isPrivate } = await starter.api(`GET /attachments/${attachmentId}`);
  await starter.api(`PATCH /attachments/${attachmentId}`, { private: isPrivate });
}

/** What every reader may see. It also holds what the private things will be tied to. */
export async function plantPublic(site: Site): Promise<Cast> {
  const cast = {
    insider: await site.addPerson("insider", "admin"),
    owner: await site.addPerson("zqownerzq"),
    customer: await site.addPerson(CONFIDENTIAL.author),
    reporter: await site.addPerson("reporter"),
    demoted: await site.addPerson("demoted"),
  };
  const { insider, owner, customer, reporter, demoted } = cast;
  await insider.api("PATCH /tracker", { isPublic: true });
  await addWorker(PERSONAL.machine);
  const label = await insider.api("POST /labels", { name: LABEL, description: MARKUP });
  await insider.api("POST /milestones", { name: MILESTONE, description: MARKUP });

  const markup = `</script>${MARKUP}`;
  const log = crashLog({ message: markup, pass: MARKUP.slice(1) });
  const bodies = {
    crash: `${markup} ![image](https://elsewhere.example/a.png)\n\n${log}`,
    withSecrets: "The log is private.",
    withWithdrawn: "The log is public for a while.",
    fixed: crashLog(FIXED_CRASH),
    duplicate: "It is known.",
    again: crashLog(LATER_FIXED_CRASH),
  };
  for (const [name, number] of Object.entries(ISSUES)) {
    await file(owner, number, { title: `${markup} ${name}`, body: bodies[name] });
    await insider.api(`PATCH /issues/${number}`, { labels: ["crash", LABEL], milestone: MILESTONE });
  }
  await attachAs(FILES.open, owner, ISSUES.crash, `${MARKUP}.ll`, `; ${markup}\n${PROGRAM}`);
  const shown = { output: log, summary: markup, commandLine: markup };
  await run(insider, { id: RUNS.open, number: ISSUES.crash, attachmentId: FILES.open, target: "gfx942", ...shown });
  await insider.api(`PATCH /issues/${ISSUES.fixed}`, { stateReason: "fixed", fixedIn: { rocm: "6.4.2" } });
  await insider.api(`PATCH /issues/${ISSUES.withWithdrawn}`, { fixedIn: { rocm: "6.4.2", commit: markup } });

  // Readers are told that a comment is hidden, and that an issue is a duplicate, but no more.
  for (const [id, number] of [
    [COMMENTS.hidden, ISSUES.withSecrets],
    [COMMENTS.withdrawn, ISSUES.withWithdrawn],
  ]) {
    await comment(id, owner, number, "Nothing yet.");
    await owner.api(`PATCH /issues/${number}/comments/${id}`, { body: "Still nothing." });
    await insider.api(`PUT /issues/${number}/comments/${id}/hidden`);
  }
  await file(customer, ORIGINAL.number, { title: ORIGINAL.title, confidential: true });
  await insider.api(`PATCH /issues/${ISSUES.duplicate}`, { duplicateOf: ORIGINAL.number });

  await backgroundWork();
  for (const person of [insider, reporter, demoted]) {
    // A stronger reason to follow would hide a search that matches.
    if (person !== demoted) await person.api(`PUT /labels/${label.id}/following`);
    await person.api(`PUT /issues/${ISSUES.crash}/following`);
    await person.api(`PUT /issues/${ISSUES.fixed}/following`);
    for (const query of ["is:confidential", "target:gfx13*"])
      await person.api("POST /saved-searches", { name: `${query} ${MARKUP}`, query, following: true });
  }
  await comment(1, owner, ISSUES.crash, markup);
  return cast;
}

async function plantConfidentialIssues({ insider, customer, demoted }: Cast): Promise<void> {
  const { number, ...secret } = CONFIDENTIAL;
  const triage = { labels: { add: [LABEL] }, milestone: MILESTONE, assignees: ["demoted", "reporter"] };
  await file(customer, number, { title: secret.oldTitle, body: secret.oldBody, confidential: true });
  await demoted.api(`PUT /issues/${number}/following`);
  await insider.api(`PATCH /issues/${number}`, { ...triage, fixedIn: { rocm: secret.fixedIn, commit: secret.commit } });
  await customer.api(`PATCH /issues/${number}`, {
    title: secret.title,
    body: `${secret.body} for @reporter and @demoted, like #${ISSUES.crash}.\n\n${logOf(CONFIDENTIAL)}`,
    links: [`https://elsewhere.example/${secret.link}`],
  });
  await db().issue.update({ where: { number }, data: { sourceRepo: `acme/${secret.repo}`, sourceNumber: 1 } });
  await comment(COMMENTS.confidential, demoted, number, secret.oldComment);
  await demoted.api(`PATCH /issues/${number}/comments/${COMMENTS.confidential}`, { body: secret.comment });
  await demoted.api(`POST /issues/${number}/sightings`, { outcome: "fails", target: secret.sighting });
  await attachAs(FILES.confidential, demoted, number, `${secret.fileName}.ll`, `; ${secret.fileText}\n${PROGRAM}`);
  await run(demoted, {
    id: RUNS.confidential,
    number,
    attachmentId: FILES.confidential,
    target: secret.target,
    output: `${secret.runOutput}\n${logOf(CONFIDENTIAL)}`,
  });
  await insider.api(`PUT /issues/${ISSUES.crash}/not-duplicates/${number}`);

  await file(customer, DUPLICATE.number, { title: DUPLICATE.title, body: logOf(DUPLICATE), confidential: true });
  await insider.api(`PATCH /issues/${DUPLICATE.number}`, { ...triage, duplicateOf: ISSUES.crash });
  const again = crashLog({ ...FIXED_CRASH, rocm: REGRESSION.rocm });
  await file(customer, REGRESSION.number, { title: REGRESSION.title, body: again, confidential: true });
}

async function plantOnPublicIssue({ insider, owner }: Cast): Promise<void> {
  const number = ISSUES.withSecrets;
  const log = `${PRIVATE_FILE.text}\n${logOf(PRIVATE_FILE)}`;
  await attachAs(FILES.log, owner, number, `${PRIVATE_FILE.name}.log`, log, true);
  await attachAs(FILES.program, owner, number, `${PRIVATE_RUN.name}.ll`, `; ${PRIVATE_RUN.source}\n${PROGRAM}`, true);
  await run(insider, {
    id: RUNS.private,
    number,
    attachmentId: FILES.program,
    target: PRIVATE_RUN.target,
    output: `${PRIVATE_RUN.output}\n${logOf(PRIVATE_FILE)}`,
    summary: PRIVATE_RUN.summary,
    commandLine: PRIVATE_RUN.command,
  });
  await attachAs(FILES.reduced, owner, number, `${PRIVATE_RUN.reducedName}.ll`, PRIVATE_RUN.reducedText, true);
  await db().reduction.create({
    data: { runId: RUNS.private, resultId: RUNS.private, starterId: insider.id, attachmentId: FILES.reduced },
  });

  for (const body of [HIDDEN_COMMENT.oldBody, `${HIDDEN_COMMENT.body} @reporter #1\n\n${logOf(HIDDEN_COMMENT)}`])
    await owner.api(`PATCH /issues/${number}/comments/${COMMENTS.hidden}`, { body });
  await db().run.update({ where: { id: RUNS.private }, data: { worksNow: true } });
}

async function plantPersonal({ insider }: Cast): Promise<void> {
  await attachAs(FILES.draft, insider, null, PERSONAL.draftName, PERSONAL.draftText);
  await insider.api("POST /saved-searches", { name: PERSONAL.searchName, query: PERSONAL.searchQuery });
  await insider.api("POST /tokens", { name: PERSONAL.tokenName });
  await insider.api("POST /invitations", { role: "reporter", note: PERSONAL.invitation });
  await insider.api("POST /rules", { name: PERSONAL.rule, query: "is:locked", effect: "notify", target: "insider" });
  await insider.api("PUT /me/address", { address: PERSONAL.awaitedEmail });
}

async function plantWithdrawn({ insider, owner }: Cast): Promise<void> {
  const { number, title, body } = WITHDRAWN_ISSUE;
  await file(owner, number, { title, body: `${body} for @reporter, like #1.\n\n${logOf(WITHDRAWN_ISSUE)}` });
  await comment(2, owner, number, WITHDRAWN_ISSUE.comment);
  await insider.api(`PATCH /issues/${number}`, { milestone: MILESTONE, duplicateOf: ISSUES.crash });

  const fixed = crashLog({ ...LATER_FIXED_CRASH, rocm: "5.1.0" });
  await file(owner, WITHDRAWN_FIX.number, { title: WITHDRAWN_FIX.title, body: fixed });
  await insider.api(`PATCH /issues/${WITHDRAWN_FIX.number}`, { fixedIn: { rocm: WITHDRAWN_FIX.fixedIn } });

  const host = ISSUES.withWithdrawn;
  const log = `${WITHDRAWN_FILE.text}\n${logOf(WITHDRAWN_FILE)}`;
  await attachAs(FILES.withdrawn, owner, host, `${WITHDRAWN_FILE.name}.log`, log);
  // The timeline quotes a fact that is corrected, and again when the correction is dropped.
  await owner.api(`PATCH /issues/${host}`, { facts: { function: "other" } });
  await owner.api(`PATCH /issues/${host}`, { resetFacts: ["function"] });
  await insider.api(`DELETE /issues/${host}/comments/${COMMENTS.withdrawn}/hidden`);
  await owner.api(`PATCH /issues/${host}/comments/${COMMENTS.withdrawn}`, {
    body: `${WITHDRAWN_COMMENT.body} for @reporter, like #1.\n\n${logOf(WITHDRAWN_COMMENT)}`,
  });
}

/** Plants every marker. Those that are public at first go when the returned function is called. */
export async function plantPrivate(cast: Cast): Promise<() => Promise<void>> {
  const { insider, owner, demoted } = cast;
  const host = await db().issue.findUniqueOrThrow({ where: { number: ISSUES.withWithdrawn } });
  await insider.api(`PATCH /people/${demoted.id}`, { role: "maintainer" });
  await plantConfidentialIssues(cast);
  await plantOnPublicIssue(cast);
  await plantPersonal(cast);
  await plantWithdrawn(cast);
  for (const table of ["attachments", "comments", "runs", "run_results"]) await nextId(table, 1000);
  // Its time is no secret: it changed while everyone could watch.
  await db().issue.update({ where: { number: host.number }, data: { updatedAt: host.updatedAt } });

  return async () => {
    await insider.api(`PATCH /people/${demoted.id}`, { role: "reporter" });
    await owner.api(`PATCH /attachments/${FILES.withdrawn}`, { private: true });
    await insider.api(`PUT /issues/${host.number}/comments/${COMMENTS.withdrawn}/hidden`);
    for (const { number } of [WITHDRAWN_ISSUE, WITHDRAWN_FIX])
      await owner.api(`PATCH /issues/${number}`, { confidential: true });
  };
}
