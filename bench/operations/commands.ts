import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { writeIssues } from "../generated-issues";
import type { Stage } from "../stage";
import type { Found } from "../user";
import { type Operation, operation, type Trial } from "./operation";

const IMPORTED = 200;
const FEW_CALLS = { mostCalls: 3 };
/** These work on the database itself, as no one. */
const ONCE = { mostCalls: 1, forMaintainers: true };

export async function drawImport({ folder, random, maintainer }: Stage, count: number): Promise<Trial<string>> {
  const repository = randomUUID();
  const file = path.join(folder, `${repository}.jsonl`);
  await writeIssues(file, random, { count, repository });
  return {
    send: () => maintainer.cli(["import", file, "--visibility", "public"]),
    async check() {
      const { total } = await maintainer.find(`repo:example/${repository}`);
      assert(total >= Math.min(count, 10_000), `Only ${total} of ${count} issues arrived.`);
    },
  };
}

/** A command that writes the whole tracker to a file, which must hold the first issue and the last. */
function dump(command: string, open: (file: string) => Readable): Operation {
  return operation(
    `CLI: ${command}`,
    ({ folder, sample }, user) => {
      const file = path.join(folder, command);
      return {
        send: () => user.cli([command, file]),
        async check() {
          let missing = [sample.longThread.title, sample.last.title];
          for await (const line of createInterface({ input: open(file) }))
            missing = missing.filter((title) => !line.includes(title));
          await rm(file);
          assert.deepEqual(missing, []);
        },
      };
    },
    ONCE,
  );
}

export const COMMANDS: Operation[] = [
  operation<string>(
    "CLI: search",
    ({ random, sample }, user) => {
      const { kernel, number } = random.pick(sample.crashes);
      return {
        send: () => user.cli(["search", kernel, "--json", "--limit", "100"]),
        check(output) {
          const { items, total }: Found = JSON.parse(output);
          assert(total > 100 || items.some((issue) => issue.number === number), `${kernel} misses #${number}.`);
        },
      };
    },
    FEW_CALLS,
  ),
  operation<string>(
    "CLI: view",
    ({ random, sample }, user) => {
      const { number, title, comments } = random.pick(sample.crashes);
      const texts = [title, ...comments.map(({ body }) => body)];
      return {
        send: () => user.cli(["view", String(number)]),
        check: (output) =>
          assert(
            texts.every((text) => output.includes(text)),
            `#${number} is not shown whole.`,
          ),
      };
    },
    FEW_CALLS,
  ),
  operation<string>(
    "CLI: analyze",
    ({ random, sample }, user) => {
      const { body, target } = random.pick(sample.crashes);
      return {
        send: () => user.cli(["analyze", "--json"], body),
        check: (output) => assert.deepEqual(JSON.parse(output).targets, [target]),
      };
    },
    { ...ONCE, ...FEW_CALLS },
  ),
  operation(`CLI: import ${IMPORTED} issues`, (stage) => drawImport(stage, IMPORTED), ONCE),
  dump("export", createReadStream),
  dump("backup", (file) => createReadStream(file).pipe(createGunzip())),
];
