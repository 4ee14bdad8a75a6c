import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import proxyAddress from "proxy-addr";

/** Whoever has one IPv6 address has its whole /64. */
function networkOf(address: string): string {
  const parsed = ipaddr.process(address);
  return parsed.kind() === "ipv4" ? parsed.toString() : `${ipaddr.IPv6.networkAddressFromCIDR(`${parsed}/64`)}/64`;
}

/** X-Forwarded-For is read from its end, and only as far back as trusted proxies wrote it. */
export function clientAddressReader(trustedProxies: string[]): (request: IncomingMessage) => string {
  const trust = proxyAddress.compile(trustedProxies);
  return (request) => {
    const address = proxyAddress.all(request, trust).findLast((hop) => ipaddr.isValid(hop));
    // A socket that has closed has none.
    return address ? networkOf(address) : "unknown";
  };
}
