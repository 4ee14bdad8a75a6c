import http from "node:http";
import { gunzipSync } from "node:zlib";

export interface Answer {
  /** Unpacked on demand, so that the client's work is not timed. */
  text(): string;
  bytes(): Buffer;
  /** As name=value. */
  cookies: string[];
}

export interface HttpRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Buffer;
  /** The status to expect, if it is not one of success. */
  status?: number;
}

const LONGEST_SILENCE_MS = 120_000;
const agent = new http.Agent({ keepAlive: true });

/** Resolves at the last byte. `fetch` takes several times the CPU, which the server under test would lose. */
export function send(url: string, { method, headers, body, status }: HttpRequest): Promise<Answer> {
  const options = {
    agent,
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { "accept-encoding": "gzip", ...headers },
    timeout: LONGEST_SILENCE_MS,
  };
  return new Promise((resolve, reject) => {
    const request = http.request(url, options, (response) => {
      const chunks: Buffer[] = [];
      const isPacked = response.headers["content-encoding"] === "gzip";
      const bytes = (): Buffer => (isPacked ? gunzipSync(Buffer.concat(chunks)) : Buffer.concat(chunks));
      const text = (): string => bytes().toString();
      response.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", reject);
      response.on("end", () => {
        const { statusCode = 0 } = response;
        const cookies = (response.headers["set-cookie"] ?? []).map((cookie) => cookie.replace(/;.*/, ""));
        if (status ? statusCode === status : statusCode < 300) resolve({ text, bytes, cookies });
        else reject(new Error(`${url} answered ${statusCode}: ${text().slice(0, 200)}`));
      });
    });
    request.on("timeout", () => request.destroy(new Error(`${url} did not answer.`)));
    request.on("error", reject).end(body);
  });
}

/** A GET, or with a body a POST of JSON or of bytes. */
export function sendToApi(url: string, token: string, body?: object, method?: string): Promise<Answer> {
  const isFile = Buffer.isBuffer(body);
  return send(url, {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": `application/${isFile ? "octet-stream" : "json"}` },
    body: isFile ? body : JSON.stringify(body),
  });
}

export function json<Value>(answer: Answer): Value {
  return JSON.parse(answer.text());
}

/** The issues that a page links to, in its order. */
export function linkedIssues(page: Answer): number[] {
  return [
    ...new Set(Array.from(page.text().matchAll(/href="[^"?]*\/issues\/(\d+)"/g), ([, number]) => Number(number))),
  ];
}
