import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { MEBIBYTE } from "@/lib/limits";
import { buildLog } from "../build-log";
import { type Answer, json } from "../http";
import type { Stage } from "../stage";
import { holds, type Operation, operation } from "./operation";

const SIZES = [
  { name: "20 KB", size: 20 * 1024 },
  { name: "20 MB", size: 20 * MEBIBYTE, mostCalls: 3 },
];

export function drawUpload({ random, sample }: Stage, size: number): { path: string; log: Buffer } {
  const path = `/issues/${random.pick(sample.issues).number}/attachments?name=build.log`;
  return { path, log: Buffer.from(buildLog(random, size)) };
}

export const FILES: Operation[] = SIZES.flatMap(({ name, size, mostCalls }) => [
  operation(
    `Upload: ${name}`,
    (stage, user) => {
      const { path, log } = drawUpload(stage, size);
      return { send: () => user.api(path, log), check: holds(createHash("sha256").update(log).digest("hex")) };
    },
    { mostCalls },
  ),
  operation<Answer>(
    `Download: ${name}`,
    async (stage, user) => {
      const { path, log } = drawUpload(stage, size);
      const { id } = json<{ id: number }>(await user.api(path, log));
      return {
        send: () => user.page(`/attachments/${id}/raw`),
        check: (answer) => assert(answer.bytes().equals(log), "The download differs from the upload."),
      };
    },
    { mostCalls },
  ),
]);
