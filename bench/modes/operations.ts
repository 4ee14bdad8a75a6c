import { isSelected, OPERATIONS, type Selection } from "../operations/catalog";
import { timeTrial } from "../operations/operation";
import { WRITES } from "../operations/writes";
import type { Stage } from "../stage";
import { spread } from "../statistics";
import type { Rows, Table } from "../table";
import { addUser } from "../user";
import { type Rounds, repeat } from "./repeat";

export async function timeOperations(stage: Stage, options: Rounds & Selection): Promise<Table[]> {
  let reporter = await addUser(stage.tracker, "reporter");
  const rows: Rows = {};
  for (const { name, forMaintainers, mostCalls, draw } of OPERATIONS.filter(({ name }) => isSelected(name, options))) {
    const rounds = mostCalls ? { requests: Math.min(mostCalls, options.requests), warmUp: 0 } : options;
    // One reporter would run into the rate limit.
    if (!forMaintainers && WRITES.some((write) => write.name === name))
      reporter = await addUser(stage.tracker, "reporter");
    const users = forMaintainers ? [stage.maintainer] : [stage.maintainer, reporter];
    // They take turns, so that neither finds the server warmer than the other does.
    const turns = await repeat(name, rounds, async () => {
      const times: number[] = [];
      for (const user of users) times.push(await timeTrial(await draw(stage, user)));
      return times;
    });
    const cells = users.map(({ role }, index) =>
      turns
        ? spread(
            turns.flatMap((times) => times[index] ?? []),
            `${role} `,
          )
        : { [`${role} p50`]: "failed" },
    );
    rows[name] = Object.assign({}, ...cells);
  }
  return [{ title: "Operation, ms", rows }];
}
