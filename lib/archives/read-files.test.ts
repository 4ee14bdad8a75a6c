import { readFileSync } from "node:fs";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { pack } from "tar-stream";
import { describe, expect, test } from "vitest";
import { LIMITS, MEBIBYTE } from "../limits";
import { type ReadNotes, readFiles } from "./read-files";

type Files = Record<string, string | Buffer>;

/** The fixtures hold this log, except hello-*.xz, and text-bomb.xz, which is 64 MB of one repeated line. */
const LOG = Array.from({ length: 3000 }, (_, index) => `line ${index * index}\n`).join("");
const BITCODE = Buffer.from("4243c0de3514000005000000620c3024", "hex");
const fixture = (name: string) => readFileSync(new URL(`./fixtures/${name}`, import.meta.url));

async function read(name: string, bytes: Buffer) {
  const notes: ReadNotes = { paths: [] };
  const texts: Record<string, string> = {};
  for await (const { path, text } of readFiles(name, bytes, notes)) if (text !== null) texts[path] = text;
  return { texts, ...notes };
}

async function tar(files: Files) {
  const archive = pack();
  archive.entry({ name: "folder", type: "directory" });
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  const chunks = [];
  for await (const chunk of archive) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks);
}

function littleEndian(...fields: [bytes: number, value: number][]) {
  return Buffer.from(
    fields.flatMap(([bytes, value]) => Array.from({ length: bytes }, (_, i) => Math.floor(value / 256 ** i) % 256)),
  );
}

function zip(files: Files, flags = 0) {
  const body = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), deflateRawSync(content)];
    const shared = littleEndian(
      [2, 20],
      [2, flags],
      [2, 8],
      [4, 0],
      [4, crc32(content)],
      [4, data.length],
      [4, Buffer.byteLength(content)],
      [2, name.length],
      [2, 0],
    );
    body.push(Buffer.from("PK\x03\x04"), shared, name, data);
    directory.push(Buffer.from("PK\x01\x02\x14\x00"), shared, littleEndian([10, 0], [4, offset]), name);
    offset += 30 + name.length + data.length;
  }
  const count = Object.keys(files).length;
  const end = littleEndian([4, 0], [2, count], [2, count], [4, Buffer.concat(directory).length], [4, offset], [2, 0]);
  return Buffer.concat([...body, ...directory, Buffer.from("PK\x05\x06"), end]);
}

/** A zstd frame of `head` as it is, then run-length blocks of 128 KB each. */
function zstd(head: Buffer, runs = 0, windowLog = 17) {
  return Buffer.concat([
    littleEndian([4, 0xfd2fb528], [1, 0], [1, (windowLog - 10) << 3], [3, head.length << 3]),
    head,
    ...Array(runs).fill(littleEndian([3, ((128 * 1024) << 3) | 2], [1, 0x61])),
    littleEndian([3, 1]),
  ]);
}

describe("formats", () => {
  test("a text file yields itself", async () => {
    expect(await read("a.log", Buffer.from("\ufeffhi"))).toEqual({ texts: { "a.log": "hi" }, paths: ["a.log"] });
  });

  test("a binary file yields only its name", async () => {
    expect(await read("a.bc", BITCODE)).toEqual({ texts: {}, paths: ["a.bc"] });
  });

  test.each([
    ["build.log.gz", gzipSync(LOG)],
    ["build.log.xz", fixture("build.log.xz")],
    ["build.log.zst", fixture("build.log.zst")],
  ])("%s", async (name, bytes) => {
    expect(await read(name, bytes)).toEqual({ texts: { "build.log": LOG }, paths: ["build.log"] });
  });

  const files = { "src/a.ll": "ret void", "a.bc": BITCODE, [`../${"long/".repeat(60)}b.log`]: LOG };
  test.each([
    ["r.zip", async () => zip({ "src/": "", ...files })],
    ["r.tar", () => tar(files)],
    ["r.tgz", async () => gzipSync(await tar(files))],
    ["r.tar.zst.txt", async () => zstd(await tar(files))],
  ])("%s", async (name, make) => {
    const paths = Object.keys(files).map((path) => `${name}/${path}`);
    expect(await read(name, await make())).toEqual({
      texts: { [`${paths[0]}`]: "ret void", [`${paths[2]}`]: LOG },
      paths,
    });
  });

  test("archives inside archives, xz inside xz too", async () => {
    const { texts } = await read("r.zip", zip({ "in.tar.xz": fixture("nested.tar.xz") }));
    expect(texts).toEqual({ "r.zip/in.tar.xz/build.log": LOG });
  });

  test("every frame of a zstd file", async () => {
    const skippable = littleEndian([4, 0x184d2a50], [4, 2], [2, 0]);
    const { texts } = await read("a", Buffer.concat([skippable, fixture("build.log.zst"), zstd(Buffer.from("end"))]));
    expect(texts).toEqual({ a: `${LOG}end` });
  });
});

describe("caps", { timeout: 60_000 }, () => {
  const gigabyteOf = (byte: string) => Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MEBIBYTE, byte))));

  test.each([
    ["gzip", () => gigabyteOf("a")],
    ["xz", () => fixture("text-bomb.xz")],
    ["zstd", () => zstd(Buffer.alloc(0), 80_000)],
    ["zip", () => zip({ a: Buffer.alloc(LIMITS.archiveFileBytes + MEBIBYTE, "a") })],
  ])("a text bomb in %s is cut at the cap for one file", async (_, make) => {
    const { texts, cutShort } = await read("bomb", make());
    expect(Object.values(texts).map((text) => text.length)).toEqual([LIMITS.archiveFileBytes]);
    expect(cutShort).toMatch(/Only its first 32 MB/);
  });

  test("large binary files use up nothing", async () => {
    const { texts, cutShort } = await read("r.zip", zip({ "core.gz": gigabyteOf("\0"), "a.log": LOG }));
    expect(texts).toEqual({ "r.zip/a.log": LOG });
    expect(cutShort).toBeUndefined();
  });

  test("many bombs share the total, and later files are still named", async () => {
    const bombs = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [index, zstd(Buffer.alloc(0), 200)]));
    const { texts, paths, cutShort } = await read("r.zip", zip({ ...bombs, "a.bc": BITCODE }));
    expect(Object.values(texts).reduce((sum, text) => sum + text.length, 0)).toBeLessThanOrEqual(LIMITS.archiveBytes);
    expect(paths).toContain("r.zip/a.bc");
    expect(cutShort).toMatch(/stopped at 128 MB/);
  });

  test("an endless tar gives its first files, while other work goes on", async () => {
    let turns = 0;
    const timer = setInterval(() => turns++, 0);
    const { texts, cutShort } = await read("r", zstd(await tar({ "a.log": LOG }), 80_000));
    clearInterval(timer);
    expect(texts).toEqual({ "r/a.log": LOG });
    expect(cutShort).toMatch(/stopped at 128 MB/);
    expect(turns).toBeGreaterThan(0);
  });

  test("a zstd window is refused before it is allocated", async () => {
    expect((await read("r", zstd(Buffer.from("a"), 0, 30))).cutShort).toMatch(/window of over 32 MB/);
  });

  test("entries", async () => {
    const files = Object.fromEntries(Array.from({ length: LIMITS.archiveEntries + 1 }, (_, index) => [index, "a"]));
    const { paths, cutShort } = await read("r.zip", zip(files));
    expect(paths).toHaveLength(LIMITS.archiveEntries);
    expect(cutShort).toBe("r.zip: Only the first 5000 entries were read.");
  });

  test("nesting", async () => {
    const wrap = (layers: number): Buffer => (layers === 0 ? Buffer.from("core") : gzipSync(wrap(layers - 1)));
    expect((await read("r", wrap(LIMITS.archiveNesting))).texts).toEqual({ r: "core" });
    expect(await read("r", wrap(LIMITS.archiveNesting + 1))).toEqual({
      texts: {},
      paths: ["r"],
      cutShort: "r: It is packed more than 6 layers deep.",
    });
  });
});

describe("damage", () => {
  test.each([
    ["zip", async () => zip({ a: "first", b: LOG })],
    ["tar", () => tar({ a: "first", b: LOG })],
    ["tar.gz", async () => gzipSync(await tar({ a: "first", b: LOG }))],
  ])("a cut-off %s gives what came before the cut", async (_, make) => {
    const whole = await make();
    const { texts, cutShort } = await read("r", whole.subarray(0, whole.length / 2));
    expect(texts["r/a"]).toBe("first");
    expect(texts["r/b"]).toContain("line 10000\n");
    expect(cutShort).toMatch(/^r(\/b)?: It is damaged or incomplete\.$/);
  });

  test("a broken zip entry does not hide the next", async () => {
    const { texts, cutShort } = await read("r", zip({ a: LOG, b: "second" }).fill(0xff, 31, 60));
    expect(texts).toEqual({ "r/b": "second" });
    expect(cutShort).toBe("r/a: It is damaged or incomplete.");
  });

  test.each([
    ["sha256", "SHA-256"],
    ["x86", "filter"],
    ["dictionary", "dictionary"],
  ])("a sound xz with the option %s is not called damaged", async (option, cause) => {
    expect((await read("r", fixture(`hello-${option}.xz`))).cutShort).toContain(cause);
  });

  test("an encrypted zip gives its names", async () => {
    expect(await read("r", zip({ "a.bc": BITCODE }, 1))).toEqual({
      texts: {},
      paths: ["r/a.bc"],
      cutShort: "r/a.bc: It needs a password.",
    });
  });

  test("any cut is reported, and no changed byte makes the reader throw or stall", { timeout: 60_000 }, async () => {
    const files = { a: LOG, b: BITCODE };
    const archives = [
      zip(files),
      await tar(files),
      gzipSync(await tar(files)),
      fixture("nested.tar.xz"),
      fixture("build.log.zst"),
    ];
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...archives), fc.nat(), fc.nat(255), async (archive, place, byte) => {
        const position = place % archive.length;
        await read("r", Buffer.from(archive).fill(byte, position, position + 1));
        // A tar that is cut between two entries is a valid tar.
        const length = Math.min(Math.max(position | 1, 301), archive.length - 5);
        expect((await read("r", archive.subarray(0, length))).cutShort).toMatch(/damaged/);
      }),
      { seed: 942, numRuns: 300 },
    );
  });
});
