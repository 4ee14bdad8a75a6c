import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "vitest";
import { MEBIBYTE } from "@/lib/limits";
import { type Answer, PATIENTLY, type Site } from "./site";
import { noise } from "./writers";

export interface HalfSent {
  finish(rest: Buffer | string): Promise<Answer>;
  drop(): void;
}

/** A POST that the server has begun to handle, and whose body has no declared length. */
export async function beginPost(site: Site, path: string, start: Buffer | string): Promise<HalfSent> {
  const headers = { authorization: `Bearer ${site.token}`, expect: "100-continue" };
  const request = http.request(`${site.server.url}/api/v1${path}`, { method: "POST", headers });
  const answer = once(request, "response").then(async ([response]) => ({
    status: response.statusCode,
    body: await json(response),
  }));
  // Most are never answered.
  answer.catch(() => {});
  request.on("error", () => {});
  await once(request, "continue");
  request.write(start);
  return {
    finish(rest) {
      request.end(rest);
      return answer;
    },
    drop: () => request.destroy(),
  };
}

/** An upload whose first chunk, `start`, is in the database. */
export async function beginUpload(site: Site, issue: number, name: string): Promise<HalfSent & { start: Buffer }> {
  const start = noise(name, MEBIBYTE);
  const upload = await beginPost(site, `/issues/${issue}/attachments?name=${name}`, start);
  const parts = "SELECT FROM attachments JOIN attachment_parts ON attachment_id = id WHERE name = $1";
  await expect.poll(() => site.query(parts, [name]), PATIENTLY).toHaveLength(1);
  return { ...upload, start };
}

/** What is stored of files that were never published. */
export async function remnants(site: Site): Promise<object | undefined> {
  const [counts] = await site.query(`
    SELECT (SELECT count(*)::int FROM attachments WHERE sha256 IS NULL) AS files, count(*)::int AS chunks
    FROM chunks WHERE hash NOT IN (
      SELECT chunk_hash FROM attachment_parts JOIN attachments ON id = attachment_id WHERE sha256 IS NOT NULL)`);
  return counts;
}

export const NOTHING = { files: 0, chunks: 0 };

/** Lets a day pass for the files, and has the server's hourly job run now. */
export async function expectCleanUp(site: Site): Promise<void> {
  await site.query("UPDATE attachments SET created_at = created_at - interval '1 day'");
  await site.query("INSERT INTO pgboss.job (name, data) VALUES ('clean-up', '{}')");
  await expect.poll(() => remnants(site), PATIENTLY).toEqual(NOTHING);
}
