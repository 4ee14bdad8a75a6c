import { once } from "node:events";
import type http from "node:http";
import net from "node:net";
import { Refusal } from "../errors";
import type { Settings } from "../settings";

const NO_SUCH_ADDRESS: string[] = ["EADDRNOTAVAIL", "EAFNOSUPPORT", "ENOTFOUND", "EAI_AGAIN", "EINVAL"];

/** Binds the server, and returns the function that stops it accepting connections. */
export async function listen(server: http.Server, { host, port }: Settings): Promise<() => void> {
  // "localhost" is ::1 to some clients and 127.0.0.1 to others, and a listener has one address.
  const ipv6 = net.createServer({ allowHalfOpen: true, noDelay: true }, (socket) => server.emit("connection", socket));
  const stopListening = (): void => {
    server.close();
    ipv6.close();
  };
  try {
    await once(server.listen(port, host ?? "127.0.0.1"), "listening");
    if (host === undefined) await once(ipv6.listen(port, "::1"), "listening").catch(ignoreMissingIpv6);
  } catch (error) {
    stopListening();
    throw explain(error as NodeJS.ErrnoException, host, port);
  }
  return stopListening;
}

function ignoreMissingIpv6(error: NodeJS.ErrnoException): void {
  if (!NO_SUCH_ADDRESS.includes(error.code ?? "")) throw error;
}

function explain(error: NodeJS.ErrnoException, host: string | undefined, port: number): Error {
  if (error.code === "EADDRINUSE") {
    return new Refusal("conflict", `Port ${port} is already in use. Stop what is using it, or set PORT to another.`);
  }
  if (error.code === "EACCES") {
    return new Refusal("forbidden", `This user may not listen on port ${port}. Set PORT to 1024 or above.`);
  }
  if (host !== undefined && NO_SUCH_ADDRESS.includes(error.code ?? "")) {
    return new Refusal("invalid", `ICEBOX_HOST is ${host}, which is not an address of this machine.`);
  }
  return error;
}
