import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";

export interface RoundRobinProxy {
  url: string;
  /** Adds a port on loopback to those that take turns. */
  add(port: number): void;
  stop(): void;
}

/** It has no sticky sessions and never retries, so whatever one process keeps to itself shows up as a failure. */
export async function startRoundRobinProxy(): Promise<RoundRobinProxy> {
  const ports: number[] = [];
  let turn = 0;
  const server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const port = ports[turn++ % ports.length];
    if (port === undefined) return void response.writeHead(503).end();
    const { method, url: path, headers } = request;
    const forwarded = http.request({ host: "127.0.0.1", port, method, path, headers }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.rawHeaders);
      pipeline(answer, response, () => {});
    });
    forwarded.on("error", () => response.headersSent || response.writeHead(502).end());
    response.on("close", () => response.writableFinished || forwarded.destroy());
    request.pipe(forwarded);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}`,
    add: (port) => void ports.push(port),
    stop: () => server.close().closeAllConnections(),
  };
}
