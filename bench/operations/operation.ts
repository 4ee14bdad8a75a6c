import assert from "node:assert/strict";
import type { Gitea } from "../gitea";
import type { Answer } from "../http";
import type { Stage } from "../stage";
import type { User } from "../user";

/** One call, with its parameters drawn. Only `send` is timed. */
export interface Trial<Reply = Answer> {
  send(): Promise<Reply>;
  /** Throws at a wrong answer, which must not pass for a quick one. */
  check(reply: Reply): unknown;
  /** The checks that need further requests, which a load test leaves out. */
  confirm?(reply: Reply): Promise<unknown>;
  /** The same call with the same parameters, if Gitea has it. */
  inGitea?(gitea: Gitea): Trial;
}

export interface Operation {
  name: string;
  forMaintainers?: boolean;
  /** For a slow one: the most calls to time, with no warming up. */
  mostCalls?: number;
  draw(stage: Stage, user: User): Trial<unknown> | Promise<Trial<unknown>>;
}

export function operation<Reply>(
  name: string,
  draw: (stage: Stage, user: User) => Trial<Reply> | Promise<Trial<Reply>>,
  traits: Pick<Operation, "forMaintainers" | "mostCalls"> = {},
): Operation {
  return { name, draw, ...traits };
}

/** In milliseconds. */
export async function timeTrial(trial: Trial<unknown>, { confirms } = { confirms: true }): Promise<number> {
  const start = performance.now();
  const reply = await trial.send();
  const elapsed = performance.now() - start;
  await trial.check(reply);
  if (confirms) await trial.confirm?.(reply);
  return elapsed;
}

/** The check that an answer holds each of these texts. */
export function holds(...texts: string[]): (answer: Answer) => void {
  return (answer) => {
    const all = answer.text();
    for (const text of texts) assert(all.includes(text), `The answer lacks "${text.slice(0, 100)}".`);
  };
}

export async function confirmFound(user: User, number: number, query: string): Promise<void> {
  const { items } = await user.find(`#${number} ${query}`);
  assert.equal(items[0]?.number, number, `A search for ${query} misses #${number}.`);
}
