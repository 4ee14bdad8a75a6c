import { expect, test } from "vitest";
import { freePort } from "../testing/free-port";
import { connect } from "./connect";

test("a closed port is named, and the password is not", async () => {
  const port = await freePort();
  await expect(connect(`postgresql://icebox:hunter2@localhost:${port}/icebox`)).rejects.toThrow(
    `Cannot use the database at localhost:${port} (DATABASE_URL): the connection was refused. Is PostgreSQL running there?`,
  );
});

test("an address that cannot be parsed is not repeated", async () => {
  await expect(connect("postgresql://icebox:hunter#2@localhost/icebox")).rejects.toThrow(
    /^DATABASE_URL cannot be read(?!.*hunter)/,
  );
});
