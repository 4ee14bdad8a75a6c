import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { type Answer, json } from "../http";
import type { Crash } from "../sample";
import { actionValue } from "../server-actions";
import type { Stage } from "../stage";
import type { User } from "../user";
import { confirmFound, holds, type Operation, operation } from "./operation";

const BULK_SIZE = 25;
const FOR_MAINTAINERS = { forMaintainers: true };

/** A known crash in a new kernel, so that only the new issue can answer a search for it. */
function drawReport({ random, sample }: Stage): Crash & { post: { title: string; body: string } } {
  const crash = random.pick(sample.crashes);
  const kernel = crash.kernel.replace(/^[^_]+/, (name) => random.letters(name.length));
  return { ...crash, kernel, post: { title: crash.title, body: crash.body.replaceAll(crash.kernel, kernel) } };
}

function confirmAnalysed(user: User, number: number, { kernel, target, rocm, pass }: Crash): Promise<void> {
  return confirmFound(user, number, `${kernel} target:${target} rocm:${rocm} pass:"${pass}"`);
}

function drawComment({ random, sample }: Stage): { path: string; number: number; word: string; body: string } {
  const [{ number, target, rocm }, word] = [random.pick(sample.crashes), random.letters(10)];
  return { path: `/issues/${number}`, number, word, body: `Same here on ${target} with ROCm ${rocm}. See ${word}.` };
}

/** The issues lack the label, so that each of them really changes. */
async function drawLabelling({ random, sample }: Stage, user: User, count: number): Promise<[number[], string]> {
  const label = `sweep-${random.below(8)}`;
  const numbers = new Set<number>();
  while (numbers.size < Math.min(count, sample.issues.length)) numbers.add(random.pick(sample.issues).number);
  await user.api("/issues/bulk", { issues: { query: `label:${label}` }, patch: { labels: { remove: [label] } } });
  return [[...numbers], label];
}

function bulkEdit(name: string, post: (user: User, edit: object) => Promise<Answer>): Operation {
  return operation(
    name,
    async (stage, user) => {
      const [issues, label] = await drawLabelling(stage, user, BULK_SIZE);
      return {
        send: () => post(user, { issues, patch: { labels: { add: [label] } } }),
        check: holds(`"done":${issues.length}`),
        confirm: async () => assert.equal((await user.find(`label:${label}`)).total, issues.length),
      };
    },
    { ...FOR_MAINTAINERS, mostCalls: 10 },
  );
}

export const WRITES: Operation[] = [
  operation<Answer>("REST: file an issue", (stage, user) => {
    const report = drawReport(stage);
    return {
      send: () => user.api("/issues", report.post),
      check: holds(report.kernel, `"targets":["${report.target}"]`),
      confirm: (answer) => confirmAnalysed(user, json<{ number: number }>(answer).number, report),
      inGitea: (gitea) => ({ send: () => gitea.api("/issues", report.post), check: holds(report.kernel) }),
    };
  }),
  operation("REST: comment", (stage, user) => {
    const { path, number, word, body } = drawComment(stage);
    return {
      send: () => user.api(`${path}/comments`, { body }),
      check: holds(body),
      confirm: () => confirmFound(user, number, word),
      inGitea: (gitea) => ({ send: () => gitea.api(`${path}/comments`, { body }), check: holds(body) }),
    };
  }),
  operation("Action: read a paste", (stage, user) => {
    const { post, target } = drawReport(stage);
    return {
      send: () => user.action("/issues/new", "previewReportAction", { ...post, facts: {}, attachments: [] }),
      check: holds('"ok":true', `"targets":["${target}"]`, "same-crash"),
    };
  }),
  operation<Answer>("Action: file an issue", (stage, user) => {
    const report = drawReport(stage);
    return {
      send: () => user.action("/issues/new", "createIssueAction", { ...report.post, submissionKey: randomUUID() }),
      check: actionValue,
      confirm: (answer) => confirmAnalysed(user, actionValue<{ number: number }>(answer).number, report),
    };
  }),
  operation("Action: comment", (stage, user) => {
    const { path, number, word, body } = drawComment(stage);
    return {
      send: () => user.action(path, "addCommentAction", number, { body, submissionKey: randomUUID() }),
      check: holds('"ok":true', word),
      confirm: () => confirmFound(user, number, word),
    };
  }),
  operation(
    "Action: label",
    async (stage, user) => {
      const [[number = 0], label] = await drawLabelling(stage, user, 1);
      return {
        send: () => user.action(`/issues/${number}`, "updateIssueAction", number, { labels: { add: [label] } }),
        check: holds('"ok":true', label),
        confirm: () => confirmFound(user, number, `label:${label}`),
      };
    },
    FOR_MAINTAINERS,
  ),
  operation("Action: close", async (stage, user) => {
    const { number } = json<{ number: number }>(await user.api("/issues", drawReport(stage).post));
    const patch = { state: "closed", stateReason: "not-reproducible" };
    return {
      send: () => user.action(`/issues/${number}`, "updateIssueAction", number, patch),
      check: actionValue,
      confirm: () => confirmFound(user, number, "reason:not-reproducible"),
    };
  }),
  bulkEdit(`Action: label ${BULK_SIZE} issues`, (user, edit) => user.action("/issues", "bulkEditAction", edit)),
  bulkEdit(`REST: label ${BULK_SIZE} issues`, (user, edit) => user.api("/issues/bulk", edit)),
];
