import assert from "node:assert/strict";
import { type Answer, json, send, sendToApi } from "./http";
import type { Sample } from "./sample";

export interface GiteaOptions {
  giteaUrl?: string;
  giteaRepo?: string;
  giteaToken?: string;
  giteaUser?: string;
  giteaPassword?: string;
}

/** Paths start at the repository. */
export interface Gitea {
  page(path: string): Promise<Answer>;
  api(path: string, body?: object): Promise<Answer>;
  labelId(name: string): number;
}

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

async function signIn(origin: string, user_name: string, password: string): Promise<string> {
  const form = await send(`${origin}/user/login`, {});
  const _csrf = /name="_csrf" value="([^"]*)"/.exec(form.text())?.[1] ?? "";
  const { cookies } = await send(`${origin}/user/login`, {
    headers: { cookie: form.cookies.join("; "), "content-type": "application/x-www-form-urlencoded" },
    body: String(new URLSearchParams({ _csrf, user_name, password })),
    status: 303,
  });
  const latestByName = new Map([...form.cookies, ...cookies].map((cookie) => [cookie.split("=")[0], cookie]));
  return [...latestByName.values()].join("; ");
}

async function labelIds(api: Gitea["api"], page: number = 1): Promise<[string, number][]> {
  const labels = json<{ id: number; name: string }[]>(await api(`/labels?page=${page}`));
  if (labels.length === 0) return [];
  return [...labels.map(({ id, name }): [string, number] => [name, id]), ...(await labelIds(api, page + 1))];
}

export async function connectToGitea(options: GiteaOptions, { last }: Sample): Promise<Gitea> {
  const { giteaUrl, giteaRepo, giteaToken, giteaUser, giteaPassword } = options;
  assert(giteaUrl && giteaRepo && giteaToken && giteaUser && giteaPassword, "Give all five --gitea-* options.");
  const { origin, hostname } = new URL(giteaUrl);
  assert(LOOPBACK.includes(hostname), "The benchmark writes to Gitea and loads it heavily, so it must be on loopback.");

  const cookie = await signIn(origin, giteaUser, giteaPassword);
  const api: Gitea["api"] = (path, body) => sendToApi(`${origin}/api/v1/repos/${giteaRepo}${path}`, giteaToken, body);
  const { title } = json<{ title: string }>(await api(`/issues/${last.number}`));
  assert.equal(title, last.title, "Gitea does not hold the issues of --file.");
  const ids = new Map(await labelIds(api));
  return {
    api,
    page: (path) => send(`${origin}/${giteaRepo}${path}`, { headers: { cookie } }),
    labelId: (name) => ids.get(name) ?? assert.fail(`Gitea has no label ${name}.`),
  };
}
