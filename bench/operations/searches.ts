import assert from "node:assert/strict";
import { withState } from "@/lib/search/edit-query";
import type { Facets } from "@/lib/search/facets";
import { type Answer, json, linkedIssues } from "../http";
import { type Found, type User, withQuery } from "../user";
import { confirmFound, type Operation, operation } from "./operation";
import { type DrawQuery, QUERIES, type Query } from "./queries";

/** Gitea's page, which is the shorter. */
const FULL_PAGE = 20;
const LEAST_CAPPED_COUNT = 10_000;

function checkRows(page: Answer, { text, match }: Query): void {
  const rows = linkedIssues(page);
  assert(rows.includes(match.number) || rows.length >= FULL_PAGE, `The list for ${text} misses #${match.number}.`);
}

async function confirmRows(user: User, page: Answer, { text, match, fits }: Query): Promise<void> {
  const rows = linkedIssues(page);
  const { items } = await user.find(text, rows.length);
  assert.deepEqual(
    rows,
    items.map(({ number }) => number),
    `The page and the API differ on ${text}.`,
  );
  for (const [index, issue] of items.entries()) {
    assert(fits?.(issue, items[index - 1] ?? issue) ?? true, `#${issue.number} does not fit ${text}.`);
    assert(user.role === "maintainer" || !issue.confidential, `A reporter sees #${issue.number}.`);
  }
  await confirmFound(user, match.number, text);
}

async function confirmCount(user: User, query: string, count: number): Promise<void> {
  const { total } = await user.find(query);
  assert(count === total || Math.min(count, total) >= LEAST_CAPPED_COUNT, `${query}: ${count}, not ${total}.`);
}

function rows(kind: string, drawQuery: DrawQuery): Operation {
  return operation<Answer>(`List: ${kind}`, async (stage, user) => {
    const query = await drawQuery(stage, user);
    const { inGitea } = query;
    const check = (page: Answer): void => checkRows(page, query);
    return {
      send: () => user.page(withQuery("/issues", query.text)),
      check,
      confirm: (page) => confirmRows(user, page, query),
      inGitea: inGitea && ((gitea) => ({ send: () => gitea.page(`/issues?${inGitea(gitea)}`), check })),
    };
  });
}

function counts(kind: string, drawQuery: DrawQuery): Operation {
  const sum = (answer: Answer): number => {
    const { open, closed } = json<{ open: number; closed: number }>(answer);
    return open + closed;
  };
  return operation<Answer>(`Counts: ${kind}`, async (stage, user) => {
    const query = withState((await drawQuery(stage, user)).text, null);
    return {
      send: () => user.page(withQuery("/api/v1/search/counts", query)),
      check: (answer) => assert(sum(answer) > 0, `Nothing is counted for ${query}.`),
      confirm: (answer) => confirmCount(user, query, sum(answer)),
    };
  });
}

function facets(kind: string, drawQuery: DrawQuery): Operation {
  return operation<Answer>(`Facets: ${kind}`, async (stage, user) => {
    const { text } = await drawQuery(stage, user);
    return {
      send: () => user.page(withQuery("/api/v1/search/facets", text)),
      check: (answer) => assert(json<Facets>(answer).values.target?.length, `No target is counted for ${text}.`),
      async confirm(answer) {
        const { values, isCapped } = json<Facets>(answer);
        const { value, count } = values.target?.[0] ?? assert.fail();
        const narrowed = `${text} target:${value}`;
        if (!isCapped) return confirmCount(user, narrowed, count);
        assert((await user.find(narrowed)).total >= Math.min(count, LEAST_CAPPED_COUNT), `${narrowed} is overcounted.`);
      },
    };
  });
}

const deepPage = operation<Answer>("List: deep page", async ({ random, sample }, user) => {
  const older = sample.issues.filter(({ number }) => number > sample.count / 4 && number < (sample.count * 3) / 4);
  const upToDay = `is:closed created:<=${random.pick(older).createdAt.slice(0, 10)}`;
  // A cursor names a place in the order, so a narrower query leads there without walking through every page.
  const { next } = await user.find(upToDay);
  return {
    send: () => user.page(`${withQuery("/issues", "is:closed")}&cursor=${next}`),
    check: (page) => assert(linkedIssues(page).length > 0, "The page is empty."),
    confirm: async (page) => assert.equal(linkedIssues(page)[0], (await user.find(upToDay, 2)).items[1]?.number),
  };
});

const apiList = operation<Answer>("REST: list of 50", (_, user) => {
  function checkBodies(issues: { body: string; state: string }[]): void {
    assert.equal(issues.filter(({ body, state }) => body && state === "open").length, 50);
  }
  return {
    send: () => user.api("/issues?q=is:open&limit=50"),
    check: (answer) => checkBodies(json<Found>(answer).items),
    inGitea: (gitea) => ({
      send: () => gitea.api("/issues?type=issues&state=open&limit=50"),
      check: (answer) => checkBodies(json(answer)),
    }),
  };
});

export const SEARCHES: Operation[] = [
  ...[rows, counts, facets].flatMap((part) => Object.entries(QUERIES).map(([kind, draw]) => part(kind, draw))),
  deepPage,
  apiList,
];
