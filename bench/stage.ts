import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import path from "node:path";
import { makeTemporaryFolder, removeFolder } from "@/lib/testing/temporary-folder";
import { type Environment, startTracker, type Tracker } from "@/lib/testing/tracker";
import { writeIssues } from "./generated-issues";
import { type Random, seeded } from "./random";
import { readSample, type Sample } from "./sample";
import { addUser, type User } from "./user";

export interface StageOptions {
  issues: number;
  short?: boolean;
  file?: string;
  keep?: string;
  seed: number;
}

/** A running tracker that holds the issues, and what is needed to ask things of it. */
export interface Stage {
  tracker: Tracker;
  maintainer: User;
  sample: Sample;
  random: Random;
  /** For files that go with the run. */
  folder: string;
  /** Such as "1,000, embedded". */
  name: string;
}

function storage(keep: string | undefined): Environment {
  if (!keep) return {};
  return /^postgres(ql)?:/.test(keep) ? { DATABASE_URL: keep } : { ICEBOX_DATA: path.resolve(keep) };
}

async function fill(maintainer: User, file: string, { count, last }: Sample): Promise<void> {
  if ((await maintainer.find("")).items.length === 0) {
    const start = performance.now();
    await maintainer.cli(["import", file, "--visibility", "public"]);
    console.log(`Imported ${count} issues in ${((performance.now() - start) / 1000).toFixed(1)} s.`);
  }
  const { items } = await maintainer.find(`#${last.number}`);
  assert.equal(items[0]?.title, last.title, "The database holds other issues than the file, or only some of them.");
}

export async function withStage<Value>(options: StageOptions, use: (stage: Stage) => Promise<Value>): Promise<Value> {
  assert(options.file || !options.keep, "--keep needs --file, from which later runs learn what the database holds.");
  console.log(`Seed ${options.seed}. ${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}.`);
  const folder = makeTemporaryFolder();
  let tracker: Tracker | undefined;
  try {
    const file = options.file ?? path.join(folder, "issues.jsonl");
    if (!existsSync(file)) await writeIssues(file, seeded(options.seed), { ...options, count: options.issues });
    // Apart from the generator's, so that a seed gives the same parameters whether or not the file was there.
    const random = seeded(options.seed + 1);
    const sample = await readSample(file, random);
    tracker = await startTracker(storage(options.keep));
    const maintainer = await addUser(tracker, "maintainer");
    await fill(maintainer, file, sample);
    const name = `${sample.count.toLocaleString("en")}, ${tracker.env.DATABASE_URL ? "PostgreSQL" : "embedded"}`;
    return await use({ tracker, maintainer, sample, random, folder, name });
  } catch (error) {
    if (tracker) console.error(`The server's last output:\n${tracker.output().slice(-2000)}`);
    throw error;
  } finally {
    await tracker?.stop();
    removeFolder(folder);
  }
}
