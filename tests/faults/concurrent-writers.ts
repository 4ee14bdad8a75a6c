import { beforeAll, expect, test } from "vitest";
import type { Site } from "./site";

const LOGINS = Array.from({ length: 32 }, (_, index) => `writer-${String(index).padStart(2, "0")}`);

export function concurrentWriterTests(site: Site): void {
  let tokens: string[];
  beforeAll(async () => {
    tokens = await site.addAdmins(LOGINS);
  });

  const all = <Value>(act: (login: string, token?: string) => Promise<Value>): Promise<Value[]> =>
    Promise.all(LOGINS.map((login, index) => act(login, tokens[index])));
  const newIssue = async (): Promise<string> =>
    `/issues/${(await site.ok("POST /issues", { title: "Shared" })).number}`;

  test("get distinct numbers, with no gap", async () => {
    const { number: last } = await site.ok("POST /issues", { title: "Before" });
    const filed = await all((title, token) => site.ok("POST /issues", { title }, token));
    expect(filed.map(({ title }) => title)).toEqual(LOGINS);
    expect(new Set(filed.map(({ number }) => number))).toEqual(new Set(LOGINS.map((_, index) => last + 1 + index)));
  });

  test("lose no label, assignee, link or comment", async () => {
    const issue = await newIssue();
    const linkOf = (login: string): string => `https://example.com/${login}`;
    await all((login, token) => {
      const patch = {
        labels: { add: [login, "common"] },
        assignees: { add: [login] },
        links: { add: [linkOf(login)] },
      };
      return Promise.all([
        site.ok(`PATCH ${issue}`, patch, token),
        site.ok(`POST ${issue}/comments`, { body: login }, token),
      ]);
    });
    const { labels, assignees, links, commentCount } = await site.ok(`GET ${issue}`);
    expect(labels).toEqual(expect.arrayContaining([...LOGINS, "common"]));
    expect([assignees.sort(), links.sort(), commentCount]).toEqual([LOGINS, LOGINS.map(linkOf), LOGINS.length]);
    const { items } = await site.ok(`GET ${issue}/comments?limit=100`);
    expect(items.map(({ body }) => body).sort()).toEqual(LOGINS);
  });

  test.each(["report", "comment"])("who edit one revision of a %s are told, all but one", async (post) => {
    const issue = await newIssue();
    const comment = await site.ok(`POST ${issue}/comments`, { body: "First" });
    const path = post === "report" ? issue : `${issue}/comments/${comment.id}`;
    const answers = await all((body, token) => site.call(`PATCH ${path}`, { body, revision: 0 }, token));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(LOGINS.length - 1).fill(409)]);
    const stored =
      post === "report" ? await site.ok(`GET ${issue}`) : (await site.ok(`GET ${issue}/comments`)).items[0];
    expect(stored).toMatchObject({ revision: 1, body: LOGINS[answers.findIndex(({ status }) => status === 200)] });
  });

  test("who edit without a revision all end up in the history", async () => {
    const issue = await newIssue();
    await all((body, token) => site.ok(`PATCH ${issue}`, { body }, token));
    const { number, body, revision } = await site.ok(`GET ${issue}`);
    const earlier = await site.query("SELECT body FROM revisions WHERE issue_number = $1", [number]);
    expect([body, ...earlier.map((edit) => edit.body)].sort()).toEqual(["", ...LOGINS]);
    expect(revision).toBe(LOGINS.length);
  });
}
