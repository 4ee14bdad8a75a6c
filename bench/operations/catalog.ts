import assert from "node:assert/strict";
import { COMMANDS } from "./commands";
import { FILES } from "./files";
import type { Operation } from "./operation";
import { READS } from "./reads";
import { SEARCHES } from "./searches";
import { WRITES } from "./writes";

/** Files come last, since reading a large one goes on in the background and would slow what follows. */
export const OPERATIONS: Operation[] = [...SEARCHES, ...READS, ...WRITES, ...COMMANDS, ...FILES];

export interface Selection {
  only?: RegExp;
  skip?: RegExp;
}

export function isSelected(name: string, { only, skip }: Selection): boolean {
  return (only?.test(name) ?? true) && !skip?.test(name);
}

export function operationNamed(name: string): Operation {
  return OPERATIONS.find((each) => each.name === name) ?? assert.fail(`No operation is called ${name}.`);
}
