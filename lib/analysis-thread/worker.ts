import { on } from "node:events";
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type MessagePort, parentPort } from "node:worker_threads";
import { Refusal } from "@/lib/errors";
import { MEBIBYTE } from "@/lib/limits";
import { type Answer, type Question, runTask } from "./tasks";

const LARGE_BUFFERS_BYTES = 16 * MEBIBYTE;

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** Left to itself, V8 would still hold one log and its text while the next is decoded. */
function makeRoom(): void {
  if (getHeapStatistics().external_memory < LARGE_BUFFERS_BYTES) return;
  // The last text that any pattern matched is kept alive as RegExp.input.
  /./.test(".");
  collectGarbage();
}

async function answer({ name, input }: Question): Promise<Answer> {
  try {
    return { output: await runTask(name, input as never) };
  } catch (error) {
    // A clone of an error loses its class.
    return error instanceof Refusal ? { refusal: [error.code, error.message] } : { error };
  }
}

const port = parentPort as MessagePort;
// One at a time, which bounds the memory and keeps the answers in the order of the questions.
for await (const [question] of on(port, "message")) {
  makeRoom();
  port.postMessage(await answer(question));
}
