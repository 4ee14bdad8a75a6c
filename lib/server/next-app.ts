import type http from "node:http";
import type { AddressInfo } from "node:net";
import { packageRoot } from "../package-root";
import type { Handler } from "./http-layer";

export interface NextApp {
  handle: Handler;
  close(): Promise<void>;
}

export async function startNext(server: http.Server, dev: boolean): Promise<NextApp> {
  const address = server.address() as AddressInfo;
  // Next and React read these as they load, hence the late import.
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // A server action that redirects fetches the page from here. Unset, Next guesses from request headers.
    __NEXT_PRIVATE_ORIGIN: ownOrigin(address),
  });
  const { default: next } = await import("next");
  const app = next({ dev, dir: packageRoot(), port: address.port, httpServer: server });
  await app.prepare();
  return { handle: app.getRequestHandler(), close: () => app.close() };
}

function ownOrigin({ address, family, port }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`;
  return family === "IPv6" ? `http://[${address}]:${port}` : `http://${address}:${port}`;
}
