import assert from "node:assert/strict";
import { type Answer, json, linkedIssues } from "../http";
import type { Crash, SourceIssue } from "../sample";
import type { User } from "../user";
import { holds, type Operation, operation, type Trial } from "./operation";

function issuePage(user: User, { number, title, comments }: SourceIssue): Trial {
  const path = `/issues/${number}`;
  function check(page: Answer): void {
    const html = page.text();
    assert(html.includes(title), `The page lacks the title of #${number}.`);
    // Each search goes on from the last, which checks the order and keeps a long thread cheap.
    let at = 0;
    for (const { body } of comments) {
      at = html.indexOf(body, at) + 1;
      assert(at > 0, `#${number} lacks the comment "${body}".`);
    }
  }
  return { send: () => user.page(path), check, inGitea: (gitea) => ({ send: () => gitea.page(path), check }) };
}

function checkSuggested(answer: Answer, { number }: Crash): void {
  const { items } = json<{ items: { match: string }[] }>(answer);
  assert(
    items.some(({ match }) => match === "same-crash"),
    `The crash of #${number} is not recognised.`,
  );
}

function pageAbout(name: string, ask: (crash: Crash) => { path: string; shows: string }): Operation {
  return operation(name, ({ random, sample }, user) => {
    const { path, shows } = ask(random.pick(sample.crashes.filter(({ state }) => state === "OPEN")));
    return { send: () => user.page(path), check: holds(shows) };
  });
}

export const READS: Operation[] = [
  operation("Page: issue", ({ random, sample }, user) => issuePage(user, random.pick(sample.crashes))),
  operation("Page: issue with 300 comments", ({ sample }, user) => issuePage(user, sample.longThread)),
  operation("REST: issue", ({ random, sample }, user) => {
    const { number, title, target } = random.pick(sample.crashes);
    return { send: () => user.api(`/issues/${number}`), check: holds(title, `"${target}"`) };
  }),
  operation<Answer>("Duplicates: of an issue", ({ random, sample }, user) => {
    const crash = random.pick(sample.repeated);
    return {
      send: () => user.page(`/api/v1/issues/${crash.number}/similar`),
      check: (answer) => checkSuggested(answer, crash),
    };
  }),
  operation<Answer>("Duplicates: of a paste", ({ random, sample }, user) => {
    const crash = random.pick(sample.crashes);
    return { send: () => user.api("/similar", { text: crash.body }), check: (answer) => checkSuggested(answer, crash) };
  }),
  operation(
    "Page: triage",
    async ({ random }, user) => {
      const { number, title } = random.pick((await user.find("is:untriaged sort:created-asc", 50)).items);
      return { send: () => user.page(`/triage?from=${number}`), check: holds(title, "Ask for more") };
    },
    { forMaintainers: true },
  ),
  operation<Answer>("Page: overview", (_, user) => ({
    send: () => user.page("/overview"),
    check: holds("/issues?q="),
    async confirm(page) {
      const { values } = json<{ values: { target: { value: string }[] } }>(await user.api("/search/facets?q=is:open"));
      holds(values.target[0]?.value ?? assert.fail("No open issue has a target."))(page);
    },
  })),
  pageAbout("Page: targets", ({ target }) => ({ path: "/targets", shows: `/targets/${target}` })),
  pageAbout("Page: target", ({ target, rocm }) => ({ path: `/targets/${target}`, shows: rocm.replace(/\.\d+$/, "") })),
  pageAbout("Page: releases", ({ rocm }) => ({ path: "/releases", shows: `/releases/${rocm}` })),
  operation<Answer>("Page: release", ({ random, sample }, user) => ({
    send: () => user.page(`/releases/${random.pick(sample.crashes).rocm}`),
    check: (page) => assert(linkedIssues(page).length > 0, "The release lists no issue."),
  })),
];
