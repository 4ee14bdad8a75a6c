import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { IssueRecord } from "@/lib/issues/get-issues";
import { type Environment, runCli, type Tracker } from "@/lib/testing/tracker";
import { type Answer, json, send, sendToApi } from "./http";
import { actionValue, postAction } from "./server-actions";

export type Role = "maintainer" | "reporter";

export interface Found {
  items: IssueRecord[];
  total: number;
  next: string | null;
}

/** One person, with each way of reaching the tracker. Pages and actions use a session, and the rest a token. */
export interface User {
  role: Role;
  cookie: string;
  page(path: string): Promise<Answer>;
  action(page: string, name: string, ...args: unknown[]): Promise<Answer>;
  api(path: string, body?: object, method?: string): Promise<Answer>;
  cli(args: string[], stdin?: string): Promise<string>;
  find(query: string, limit?: number): Promise<Found>;
}

async function icebox(env: Environment, args: string[], stdin?: string): Promise<string> {
  const { code, stdout, stderr } = await runCli(args, env, stdin);
  assert.equal(code, 0, `icebox ${args.join(" ")} failed: ${stderr}`);
  return stdout;
}

export function withQuery(path: string, query: string): string {
  return `${path}?q=${encodeURIComponent(query)}`;
}

export async function addUser({ url, env }: Tracker, role: Role): Promise<User> {
  const [login, password] = [`${role}-${Date.now()}`, randomUUID()];
  await icebox(env, ["user", "add", login, "--role", role, "--password-stdin"], password);
  const token = (await icebox(env, ["token", "create", login])).trim();
  const signedIn = await postAction(`${url}/sign-in`, "", "signInAction", [{ login, password }]);
  actionValue(signedIn);
  const cookie = signedIn.cookies.find((each) => each.startsWith("icebox-session=")) ?? assert.fail("No session.");
  const api: User["api"] = (path, body, method) => sendToApi(`${url}/api/v1${path}`, token, body, method);
  return {
    role,
    cookie,
    api,
    page: (path) => send(url + path, { headers: { cookie } }),
    action: (page, name, ...args) => postAction(url + page, cookie, name, args),
    cli: (args, stdin) => icebox({ ...env, ICEBOX_URL: url, ICEBOX_TOKEN: token }, args, stdin),
    find: async (query, limit = 1) => json(await api(`${withQuery("/issues", query)}&limit=${limit}`)),
  };
}
