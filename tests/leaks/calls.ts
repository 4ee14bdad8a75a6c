import { ACTIONS, PAGES, routeOf } from "./routes";

export interface Call {
  /** Such as "GET /issues/[number]", or the name of a server action. */
  operation: string;
  /** With its arguments. */
  label: string;
  method: string;
  address: string;
  headers: Record<string, string>;
  body?: string;
}

export interface Answer {
  status: number;
  /** A server action answers 200 also when it refuses. */
  isOk: boolean;
  headers: Headers;
  text: string;
}

/** `line` is such as "GET /issues/1". A body that is not text goes as JSON. */
export function http(line: string, content?: unknown, headers: Record<string, string> = {}): Call {
  const [method, address] = line.split(" ");
  const isJson = typeof content === "object";
  const body = isJson ? JSON.stringify(content) : (content as string | undefined);
  return {
    operation: `${method} ${routeOf(address)}`,
    label: `${line} ${body ?? ""}`.trim(),
    method,
    address,
    headers: { ...(isJson && { "content-type": "application/json" }), ...headers },
    body,
  };
}

export function api(line: string, content?: unknown, headers?: Record<string, string>): Call {
  return http(line.replace(" ", " /api/v1"), content, headers);
}

/** The data of a page, as Next's router asks for it. */
export function payloadOf(page: Call): Call {
  const address = `${page.address}${page.address.includes("?") ? "&" : "?"}_rsc`;
  return { ...page, label: `${page.label} as RSC`, address, headers: { rsc: "1" } };
}

export function isPage({ operation }: Call): boolean {
  return PAGES.some((page) => operation === `GET ${page}`);
}

export function isPayload({ headers }: Call): boolean {
  return "rsc" in headers;
}

export function action(name: string, ...args: unknown[]): Call {
  const found = ACTIONS.get(name);
  if (!found) throw new Error(`No action is named ${name}.`);
  const body = JSON.stringify(args);
  const headers = { accept: "text/x-component", "next-action": found.id };
  return { operation: name, label: `${name} ${body}`, method: "POST", address: found.page, headers, body };
}

/** It follows no redirect. */
export async function send(url: string, call: Call, credentials: Record<string, string>): Promise<Answer> {
  const { method, address, body } = call;
  const response = await fetch(url + address, {
    method,
    body,
    headers: { "accept-encoding": "identity", ...call.headers, ...credentials },
    redirect: "manual",
  });
  const { status, headers } = response;
  const text = await response.text();
  const isOk = ACTIONS.has(call.operation) ? /^[\da-f]+:\{"ok":true/m.test(text) : status < 400;
  return { status, isOk, headers, text };
}
