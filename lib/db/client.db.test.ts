import { expect, test } from "vitest";
import { useTestDatabase } from "../testing/database";
import { db } from "./client";

useTestDatabase();

test("a test file starts with empty tables", async () => {
  expect(await db().user.count()).toBe(0);
});

test("the session is in UTC", async () => {
  expect(await db().$queryRaw`SELECT current_setting('timezone') AS zone`).toEqual([{ zone: "UTC" }]);
});
