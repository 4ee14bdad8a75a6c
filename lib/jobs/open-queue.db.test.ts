import { expect, onTestFinished, test } from "vitest";
import { connect } from "../db/connect";
import { createPostgresDatabase, TEST_SERVER_URL } from "../testing/postgres";
import { startQueue } from "./open-queue";
import { JOB_NAMES } from "./queue";

test.runIf(TEST_SERVER_URL)("processes that start together on an empty PostgreSQL all get their queues", async () => {
  const database = await createPostgresDatabase(TEST_SERVER_URL);
  const clients = await Promise.all([1, 2, 3, 4, 5, 6].map(() => connect(database.url)));
  onTestFinished(async () => {
    await Promise.all(clients.map((client) => client.end()));
    await database.remove();
  });
  const queues = await Promise.all(
    clients.map((client) => startQueue((text, values) => client.query(text, values), false)),
  );
  for (const queue of queues) {
    expect((await queue.getQueues()).map(({ name }) => name)).toEqual(expect.arrayContaining(JOB_NAMES));
    await queue.stop();
  }
});
