import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { encode, MessageReader } from "./wire";

test("messages come out whole wherever the stream is cut", () => {
  fc.assert(
    fc.property(fc.array(fc.uint8Array()), fc.integer({ min: 1, max: 30 }), (bodies, size) => {
      const startup = Buffer.from([0, 0, 0, 8, 0, 3, 0, 0]);
      const messages = [startup, ...bodies.map((body) => encode("B", Buffer.from(body)))];
      const stream = Buffer.concat(messages);
      const reader = new MessageReader();
      const read = [];
      for (let at = 0; at < stream.length; at += size) read.push(...reader.push(stream.subarray(at, at + size)));
      expect(read).toEqual(messages);
    }),
  );
});

test("a large message is put together once, not once a chunk", () => {
  const message = encode("B", Buffer.alloc(1_000_000));
  const concat = vi.spyOn(Buffer, "concat");
  onTestFinished(() => concat.mockRestore());
  const reader = new MessageReader();
  for (let at = 0; at < message.length; at += 1000) reader.push(message.subarray(at, at + 1000));
  expect(concat).toHaveBeenCalledTimes(1);
});
