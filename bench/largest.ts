import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { AttachmentInfo } from "@/lib/attachments/get-attachments";
import { LIMITS, MEBIBYTE } from "@/lib/limits";
import { crashLog } from "@/lib/testing/crash-log";
import { childrenOf, peakMegabytes, resetPeak } from "@/lib/testing/peak-memory";
import { buildLog } from "./build-log";
import { json, send } from "./http";
import type { Stage } from "./stage";
import type { Rows, Table } from "./table";
import type { User } from "./user";

const POLL_MS = 50;

/** One character outside Latin-1 doubles the size of the text in memory, and a secret has to be masked. */
function worstLog(steps: string, size: number): Buffer {
  const log = Buffer.alloc(size, steps);
  log.write(`漢 GH_TOKEN=ghp_${randomBytes(18).toString("hex")}\n${crashLog()}`, size / 2);
  return log;
}

async function upload(user: User, bytes: Buffer): Promise<void> {
  const { id } = json<AttachmentInfo>(await user.api("/attachments?name=build.log", bytes));
  while (json<AttachmentInfo>(await user.api(`/attachments/${id}`)).secrets.length === 0)
    await setTimeout(10 * POLL_MS);
}

/** As a client does, it sends again what the server was too busy for. */
async function retried(call: () => Promise<unknown>): Promise<unknown> {
  return call().catch(async (error: Error) => {
    if (!error.message.includes("answered 503")) throw error;
    await setTimeout(2000);
    return retried(call);
  });
}

function loads({ maintainer, random }: Stage): Record<string, (() => Promise<unknown>)[]> {
  const steps = buildLog(random, MEBIBYTE + 1);
  const [log, file] = [worstLog(steps, LIMITS.analysisBytes), worstLog(steps, LIMITS.uploadBytes)];
  const archive = gzipSync(Buffer.concat([gzipSync(log, { level: 0 }), randomBytes(67 * MEBIBYTE)]), { level: 0 });
  const report = { title: "Long", body: worstLog(steps, LIMITS.bodyBytes - 1000).toString() };
  const times = (count: number, call: () => Promise<unknown>) =>
    Array.from({ length: count }, () => () => retried(call));
  const analyze = () => maintainer.api("/analyze", log);
  const post = () => maintainer.api("/issues", report);
  return {
    "Nothing large": times(1, () => maintainer.page("/issues")),
    "16 reports of 1 MB": times(16, post),
    "8 logs of 32 MB to analyse": times(8, analyze),
    "4 uploads of 100 MB": times(4, () => upload(maintainer, file)),
    "2 archives of 99 MB": times(2, () => upload(maintainer, archive)),
    "4 reports, 4 logs and 2 uploads": [
      ...times(4, post),
      ...times(4, analyze),
      ...times(2, () => upload(maintainer, file)),
    ],
  };
}

/** Sends the largest inputs at once. Meanwhile it asks for the health check, to see how long others have to wait. */
export async function sendLargest(stage: Stage, { only = /./ }: { only?: RegExp }): Promise<Table[]> {
  const { pid, url } = stage.tracker;
  const [database] = childrenOf(pid);
  const rows: Rows = {};
  for (const [name, calls] of Object.entries(loads(stage)).filter(([name]) => only.test(name))) {
    for (const each of database ? [pid, database] : [pid]) resetPeak(each);
    const start = performance.now();
    const all = Promise.all(calls.map((call) => call()));
    let longestWait = 0;
    while (!(await Promise.race([all, setTimeout(POLL_MS)]))) {
      const asked = performance.now();
      await send(`${url}/api/v1/health`, {});
      longestWait = Math.max(longestWait, performance.now() - asked);
    }
    rows[name] = {
      Seconds: (performance.now() - start) / 1000,
      "Longest wait, ms": longestWait,
      "Server, MB": peakMegabytes(pid),
      ...(database && { "Embedded database, MB": peakMegabytes(database) }),
    };
  }
  return [{ title: "At once", rows }];
}
