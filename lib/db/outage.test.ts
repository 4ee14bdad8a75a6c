import { DriverAdapterError } from "@prisma/driver-adapter-utils";
import { expect, test } from "vitest";
import { outageOf } from "./outage";

// A kill meets these only when it falls on a BEGIN or a COMMIT, so the fault tests seldom do.
test.each([
  [{ kind: "ConnectionClosed" }, "unreachable"],
  [{ kind: "SocketTimeout" }, "unreachable"],
  [{ kind: "DatabaseNotReachable" }, "unreachable"],
  [{ kind: "postgres", originalCode: "57P01" }, "unreachable"],
  [{ kind: "postgres", originalCode: "53100" }, "disk-full"],
  [{ kind: "UniqueConstraintViolation", originalCode: "23505" }, null],
])("the adapter's bare error %j is the outage %s", (payload, outage) => {
  expect(outageOf(new DriverAdapterError(payload))).toBe(outage);
});
