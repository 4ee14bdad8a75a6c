import { expect, test } from "vitest";
import { describeError } from "./describe-error";

test.each([
  [
    "cannot reach postgresql://icebox:hunter2@db:5432/icebox",
    "cannot reach postgresql://icebox:[masked]@db:5432/icebox",
  ],
  ["550 <someone@example.com> is unknown", "550 <[masked]> is unknown"],
  ["in next@16.5.3", "in next@16.5.3"],
])("%j is logged as %j, also as a cause", (message, logged) => {
  const described = describeError(new Error("It failed", { cause: new Error(message) }));
  expect(described.cause?.message).toBe(logged);
  expect(described.cause?.stack[0]).toContain("describe-error.test.ts");
});

test("the data of a faulty Prisma call is left out", () => {
  const error = new Error('\nInvalid call:\n{ data: { body: "unreleased" } }\n\nArgument `title` is missing.\n');
  error.name = "PrismaClientValidationError";
  expect(describeError(error).message).toBe("Argument `title` is missing.");
  expect(JSON.stringify(describeError(error))).not.toContain("unreleased");
});

test("an error that is its own cause ends", () => {
  const error = new Error("round");
  error.cause = error;
  expect(JSON.stringify(describeError(error)).match(/round/g)).toHaveLength(4);
});
