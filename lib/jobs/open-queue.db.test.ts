import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { createPostgresDatabase, TEST_SERVER_URL } from "../testing/postgres";
import { startQueue } from "./open-queue";
import { JOB_NAMES } from "./queue";

test.runIf(TEST_SERVER_URL)("processes that start together on an empty PostgreSQL all get their queues", async () => {
  const database = await createPostgresDatabase(TEST_SERVER_URL);
  const pools = Array.from({ length: 6 }, () => new pg.Pool({ connectionString: database.url }).on("error", () => {}));
  onTestFinished(async () => {
    await Promise.all(pools.map((pool) => pool.end()));
    await database.remove();
  });
  const queues = await Promise.all(pools.map((pool) => startQueue((text, values) => pool.query(text, values), false)));
  for (const queue of queues) {
    expect((await queue.getQueues()).map(({ name }) => name)).toEqual(expect.arrayContaining(JOB_NAMES));
    await queue.stop();
  }
});
