import { setTimeout as delay } from "node:timers/promises";
import { operationNamed } from "../operations/catalog";
import { drawImport } from "../operations/commands";
import { timeTrial } from "../operations/operation";
import type { Stage } from "../stage";
import { percentile, spread } from "../statistics";
import type { Rows, Table } from "../table";

const PAGES = ["List: open issues", "List: rare name", "Page: issue"].map(operationNamed);
const ROUNDS_BEFORE = 10;
/** A reader pauses, and one that did not would starve the import. */
const PAUSE_MS = 100;

async function readWhile(stage: Stage, phase: string, goesOn: (round: number) => boolean): Promise<Rows> {
  const pages = PAGES.map((page) => ({ ...page, times: [] as number[] }));
  for (let round = 0; goesOn(round); round++) {
    for (const { draw, times } of pages) {
      // The list changes between two requests, so one cannot confirm the other.
      times.push(await timeTrial(await draw(stage, stage.maintainer), { confirms: false }));
      await delay(PAUSE_MS);
    }
  }
  return Object.fromEntries(
    pages.map(({ name, times }) => [
      `${name}, ${phase}`,
      { requests: times.length, ...spread(times), longest: percentile(times, 100) },
    ]),
  );
}

export async function timePagesDuringImport(stage: Stage, { more }: { more: number }): Promise<Table[]> {
  const trial = await drawImport(stage, more);
  const before = await readWhile(stage, "before", (round) => round < ROUNDS_BEFORE);
  let isImporting = true;
  const [longest, during] = await Promise.all([
    timeTrial(trial).finally(() => {
      isImporting = false;
    }),
    readWhile(stage, "during", () => isImporting),
  ]);
  return [{ title: "Pages and an import, ms", rows: { ...before, ...during, [`Import of ${more}`]: { longest } } }];
}
