import type { Viewer } from "@/lib/accounts/actor";
import { requireReader } from "@/lib/accounts/tracker";
import { onThread } from "@/lib/analysis-thread/on-thread";
import { runTask, type TaskOutput } from "@/lib/analysis-thread/tasks";
import { LIMITS } from "@/lib/limits";
import { limitRate } from "@/lib/rate-limits/limit-rate";
import { type Call, endpoint } from "./endpoint";

/** A POST of a text. A report is read at once; a longer log waits for the thread, and holds up no other request. */
export function analysisEndpoint<Name extends "analyze" | "readFacts">(
  name: Name,
  answer: (found: TaskOutput<Name>, viewer: Viewer) => unknown,
): ReturnType<typeof endpoint> {
  async function examine(call: Call): Promise<unknown> {
    await requireReader(call.viewer);
    const bytes = await call.request.arrayBuffer();
    await limitRate(call, "analysis", bytes.byteLength);
    const isJson = !/^(text\/|application\/octet-stream)/i.test(call.request.headers.get("content-type") ?? "");
    const sent = { bytes, isJson } as never;
    const isLong = bytes.byteLength > LIMITS.bodyBytes;
    return answer(await (isLong ? onThread(name, sent, [bytes]) : runTask(name, sent)), call.viewer);
  }
  return endpoint(examine, 200, { onlyReads: true, rate: null });
}
