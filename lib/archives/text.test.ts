import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeText, looksLikeText } from "./text";

const log = "C:\\Users\\Zoë\\kernel.hip:3:1: error: expected ‘;’\r\n";

test.each([
  ["UTF-8", Buffer.from(log)],
  ["UTF-8 with a byte-order mark", Buffer.from(`\ufeff${log}`)],
  ["UTF-16 as PowerShell writes it", Buffer.from(`\ufeff${log}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${log}`, "utf16le").swap16()],
])("reads %s", (_, bytes) => {
  expect(looksLikeText(bytes)).toBe(true);
  expect(decodeText(bytes)).toBe(log);
});

test.each([
  ["an empty file", Buffer.alloc(0)],
  ["colour codes", Buffer.from("\x1b[1m\x1b[31merror\x1b[0m\n")],
  ["a stray NUL", Buffer.from("abort\0\n")],
  ["a Latin-1 path", Buffer.from("/home/rené/café.hip:1:1: error: déjà defined\n", "latin1")],
  ["a head cut inside a character", Buffer.from("编译失败").subarray(0, 10)],
])("%s is text", (_, bytes) => {
  expect(looksLikeText(bytes)).toBe(true);
});

test.each([
  ["bitcode", Buffer.from("4243c0de3514000005000000620c30244a59be66", "hex")],
  ["an object file", Buffer.concat([Buffer.from("\x7fELF"), Buffer.alloc(60)])],
  ["gzip", gzipSync(log)],
])("%s is not text", (_, bytes) => {
  expect(looksLikeText(bytes)).toBe(false);
});
