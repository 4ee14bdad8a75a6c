import { on } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import { type Answer, type Question, runTask } from "@/lib/analysis-thread/tasks";

const port = parentPort as MessagePort;

// One at a time, which bounds the memory and keeps the answers in the order of the questions.
for await (const [{ name, input }] of on(port, "message") as AsyncIterable<[Question]>) {
  const answer: Answer = await runTask(name, input as never).then(
    (output) => ({ output }),
    (error: unknown) => ({ error }),
  );
  port.postMessage(answer);
}
