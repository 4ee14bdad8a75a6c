import type pg from "pg";
import { expect } from "vitest";
import { hashSecret, newSecret } from "@/lib/accounts/secrets";
import { type Environment, startTracker, type Tracker } from "@/lib/testing/tracker";
import type { FaultyDatabase } from "./faulty-database";

export const PATIENTLY = { timeout: 50_000, interval: 100 };

export interface Answer {
  status: number;
  // biome-ignore lint/suspicious/noExplicitAny: whatever the call answers
  body: any;
}

/** The built server on a faulty database, with an admin to call it as. */
export class Site {
  database!: FaultyDatabase;
  server!: Tracker;
  token = "";

  async start(database: FaultyDatabase, env?: Environment): Promise<void> {
    this.database = database;
    this.server = await startTracker({ ...database.env, ...env });
    await this.query("UPDATE tracker SET set_up_at = now()");
    [this.token = ""] = await this.addAdmins(["admin"]);
  }

  query(sql: string, values?: unknown[]): Promise<pg.QueryResultRow[]> {
    return this.database.connected(async (client) => (await client.query(sql, values)).rows);
  }

  /** Returns their tokens. A command for each would take a second. */
  async addAdmins(logins: string[]): Promise<string[]> {
    const tokens = logins.map(() => `icebox_${newSecret()}`);
    await this.query(
      `WITH people AS (INSERT INTO users (login, role) SELECT unnest($1::text[]), 'admin' RETURNING id, login)
       INSERT INTO credentials (user_id, kind, hash, name)
       SELECT id, 'token', hash, 'Test' FROM people JOIN unnest($1::text[], $2::text[]) AS t (login, hash) USING (login)`,
      [logins, tokens.map(hashSecret)],
    );
    return tokens;
  }

  fetch(path: string, init: RequestInit = {}, token: string = this.token): Promise<Response> {
    return fetch(this.server.url + path, { ...init, headers: { authorization: `Bearer ${token}` } });
  }

  /** A REST call, as "POST /issues". */
  async call(operation: string, sent?: object, token?: string): Promise<Answer> {
    const [method, path] = operation.split(" ");
    const body = Buffer.isBuffer(sent) ? new Uint8Array(sent) : JSON.stringify(sent);
    const response = await this.fetch(`/api/v1${path}`, { method, body }, token);
    return { status: response.status, body: JSON.parse((await response.text()) || "null") };
  }

  /** The answer of a call that must succeed. */
  async ok(operation: string, sent?: object, token?: string): Promise<Answer["body"]> {
    const { status, body } = await this.call(operation, sent, token);
    expect(status, `${operation}: ${JSON.stringify(body)}`).toBeLessThan(300);
    return body;
  }

  async whenHealthy(): Promise<void> {
    await expect.poll(async () => (await this.call("GET /health")).status, PATIENTLY).toBe(200);
  }

  /** Starts the server again once it has ended, on the same port. */
  async restart(): Promise<void> {
    await this.server.exited;
    this.server = await startTracker(this.server.env);
  }

  async stop(): Promise<void> {
    await this.server?.stop();
    await this.database?.stop("immediate");
  }
}
