import type { Actor, Role } from "@/lib/accounts/actor";
import { createSession, createToken } from "@/lib/accounts/credentials";
import { addUser } from "@/lib/accounts/users";
import { db, disconnect } from "@/lib/db/client";
import { holdEmbeddedDatabase } from "@/lib/db/embedded/hold";
import { freePort } from "@/lib/testing/free-port";
import { type MailServer, startMailServer } from "@/lib/testing/smtp-server";
import { startTracker } from "@/lib/testing/tracker";
import { type Answer, api, type Call, http, send } from "./calls";
import { ACTIONS, anyAddressOf, PAGES, ROUTES } from "./routes";

export const WEBHOOK_SECRET = "the-webhooks-secret";

export interface Caller {
  login: string;
  /** What each of their requests carries. */
  headers: Record<string, string>;
}

export interface Person extends Caller, Actor {
  email: string;
  token: string;
  /** A REST call that must work. It resolves to the answer's JSON. */
  // biome-ignore lint/suspicious/noExplicitAny: tests know what they asked for
  api(line: string, content?: unknown): Promise<any>;
}

export interface Site {
  url: string;
  mail: MailServer;
  visitor: Caller;
  /** They come with a session, from the tracker's own pages. */
  addPerson(login: string, role?: Role): Promise<Person>;
  ask(caller: Caller, call: Call): Promise<Answer>;
  stop(): Promise<void>;
}

/** A built tracker, whose database is also behind `db()`. */
export async function startSite(): Promise<Site> {
  const mail = await startMailServer();
  const tracker = await startTracker({
    ...mail.settings,
    ICEBOX_GITHUB_WEBHOOK_SECRET: WEBHOOK_SECRET,
    // Only links to it are made.
    ICEBOX_GITHUB_URL: `http://127.0.0.1:${await freePort()}`,
    ICEBOX_GITHUB_CLIENT_ID: "id",
    ICEBOX_GITHUB_CLIENT_SECRET: "the-clients-secret",
  });
  const { url, env } = tracker;
  const embedded = env.DATABASE_URL ? null : await holdEmbeddedDatabase(env.ICEBOX_DATA);
  process.env.DATABASE_URL = embedded?.url ?? env.DATABASE_URL;

  async function ask(caller: Caller, call: Call): Promise<Answer> {
    const answer = await send(url, call, caller.headers);
    if (answer.status !== 429 && !answer.text.includes('"code":"rate-limited"')) return answer;
    // A rate limit would hide what the call does.
    await db().rateLimit.deleteMany();
    return send(url, call, caller.headers);
  }

  return {
    url,
    mail,
    ask,
    visitor: { login: "a visitor", headers: { origin: url } },
    async addPerson(login, role = "reporter") {
      const actor = await addUser({ login, role });
      const email = `mail-of-${login}@example.com`;
      await db().user.update({ where: { id: actor.id }, data: { email } });
      const person: Person = {
        ...actor,
        email,
        token: await createToken(actor, "Script"),
        headers: { origin: url, cookie: `icebox-session=${await createSession(actor.id, "Browser")}` },
        async api(line, content) {
          const { isOk, text } = await ask(person, api(line, content));
          if (!isOk) throw new Error(`${line} failed: ${text}`);
          return text && JSON.parse(text);
        },
      };
      return person;
    },
    async stop() {
      await disconnect();
      await embedded?.release();
      await tracker.stop();
      await mail.stop();
    },
  };
}

/** Every page, method of a route and server action. The manifest names no methods, so the tracker is asked. */
export async function listOperations(site: Site): Promise<string[]> {
  const operations = [...ACTIONS.keys(), ...PAGES.map((page) => `GET ${page}`)];
  for (const route of ROUTES.filter((route) => !PAGES.includes(route) && route !== "/api/v1/[...unknown]")) {
    for (const method of ["GET", "POST", "PUT", "PATCH", "DELETE"]) {
      const { status } = await site.ask(site.visitor, http(`${method} ${anyAddressOf(route)}`));
      if (status !== 405) operations.push(`${method} ${route}`);
    }
  }
  return operations;
}
