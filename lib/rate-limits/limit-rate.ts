import { isMaintainer, type Viewer } from "@/lib/accounts/actor";
import { spend } from "./counters";
import { RATES, type Rate, type RateName } from "./rates";

export interface Caller {
  viewer: Viewer;
  address: string;
}

function pointsFor(rate: Rate, bytes: number): number {
  return rate.bytesPerPoint ? Math.floor(bytes / rate.bytesPerPoint) : 0;
}

/** Maintainers are trusted with more than a limit protects, and their scripts make thousands of calls. */
async function charge({ viewer, address }: Caller, name: RateName, points: number): Promise<void> {
  if (points > 0 && !isMaintainer(viewer)) await spend(name, viewer ? `account ${viewer.id}` : address, points);
}

export function limitRate(caller: Caller, name: RateName, bytes = 0): Promise<void> {
  return charge(caller, name, 1 + pointsFor(RATES[name], bytes));
}

/** Charges for bytes as they arrive, since a request need not declare its size. */
export async function* metered(
  caller: Caller,
  name: RateName,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    await charge(caller, name, pointsFor(RATES[name], size + chunk.length) - pointsFor(RATES[name], size));
    size += chunk.length;
    yield chunk;
  }
}
