import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { beforeAll, describe, expect, test, vi } from "vitest";
import type { Actor } from "../accounts/actor";
import { addComment } from "../comments/add-comment";
import { deleteComment } from "../comments/change-comment";
import { db } from "../db/client";
import { findIssues, getIssue } from "../issues/get-issues";
import { startWorker } from "../jobs/worker";
import { MEBIBYTE } from "../limits";
import { crashLog } from "../testing/crash-log";
import { outcomeOf } from "../testing/outcome";
import { seedFile, seedIssue, seedPerson, useTestTracker } from "../testing/seed";
import { deleteAttachment, updateAttachment } from "./change-attachment";
import * as chunks from "./chunks";
import { downloadAttachment } from "./download-attachment";
import { deleteAbandonedFiles } from "./draft-files";
import { getAttachment } from "./get-attachments";
import { readAttachment } from "./read-attachment";
import { type Upload, uploadAttachment } from "./upload-attachment";

vi.stubEnv("ICEBOX_MAX_UPLOAD_MB", "3");
useTestTracker();

const SECRET_LOG = `export KEY=ghp_${"Zq7".repeat(12)}\r\n${crashLog()}`;

let author: Actor;
let stranger: Actor;
let issueNumber: number;

beforeAll(async () => {
  [author, stranger] = [await seedPerson(), await seedPerson()];
  issueNumber = await seedIssue(author);
});

const noise = (seed: string, outputLength: number) => createHash("shake128", { outputLength }).update(seed).digest();
const sha256 = (bytes: Buffer | string) => createHash("sha256").update(bytes).digest("hex");
const downloaded = async (id: number) => sha256(await buffer((await downloadAttachment(author, id)).bytes));
const upload = (fields: Omit<Upload, "issueNumber">) =>
  uploadAttachment(author, { issueNumber, ...fields }, { name: "a.bin" });
const rowCounts = () =>
  Promise.all([db().attachment.count(), db().attachmentPart.count(), db().chunk.count(), db().event.count()]);

function* inPieces(bytes: Buffer, size: number) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

describe("bytes", () => {
  test.each([
    [0, 1],
    [1, 1],
    [MEBIBYTE - 1, 65_536],
    [MEBIBYTE, 65_536],
    [MEBIBYTE + 1, 99_991],
    [3 * MEBIBYTE, 2 * MEBIBYTE + 7],
  ])("%i of them, sent in pieces of %i, come back the same", async (size, piece) => {
    const bytes = noise(`size ${size}`, size);
    const file = await upload({ bytes: inPieces(bytes, piece) });
    expect(file).toMatchObject({ size, sha256: sha256(bytes) });
    expect(await downloaded(file.id)).toBe(sha256(bytes));
  });

  test("equal chunks are stored once, and go with the last file that holds them", async () => {
    const before = await db().chunk.count();
    const chunk = noise("shared", MEBIBYTE);
    const longer = Buffer.concat([chunk, chunk, Buffer.from("tail")]);
    const [first, second] = await Promise.all([
      upload({ bytes: [chunk] }),
      upload({ bytes: inPieces(longer, 70_001) }),
    ]);
    expect(await db().chunk.count()).toBe(before + 2);
    await deleteAttachment(author, first.id);
    expect(await downloaded(second.id)).toBe(sha256(longer));
    await deleteAttachment(author, second.id);
    expect(await db().chunk.count()).toBe(before);
  });

  test("a broken upload leaves nothing, and spares the chunks that it shared", async () => {
    const chunk = noise("kept", MEBIBYTE);
    const kept = await upload({ bytes: [chunk] });
    const before = await rowCounts();
    function* bytes() {
      yield* [chunk, noise("lost", MEBIBYTE)];
      throw new Error("The line went dead.");
    }
    await expect(upload({ bytes: bytes() })).rejects.toThrow("The line went dead.");
    expect(await rowCounts()).toEqual(before);
    expect(await downloaded(kept.id)).toBe(sha256(chunk));
  });

  test("a file stays whole when the answer to its commit is lost", async () => {
    const { $transaction } = db();
    vi.spyOn(db(), "$transaction").mockImplementationOnce(async (work) => {
      await $transaction(work);
      throw new Error("Connection terminated unexpectedly");
    });
    await expect(upload({ bytes: [Buffer.from("committed")] })).rejects.toThrow("Connection terminated");
    const { change } = await db().event.findFirstOrThrow({ orderBy: { id: "desc" } });
    expect(await downloaded(change.attachmentId)).toBe(sha256("committed"));
  });

  test("a file that is attached but cannot be read yet is no failure", async () => {
    vi.spyOn(console, "error").mockImplementationOnce(() => {});
    vi.spyOn(chunks, "loadChunks").mockImplementationOnce(() => {
      throw new Error("No space left on device");
    });
    expect(await upload({ bytes: [Buffer.from("unread")] })).toMatchObject({ sha256: sha256("unread") });
    expect(console.error).toHaveBeenCalledWith("A file is left for its job to read.", expect.any(Error));
  });

  test("an upload to a locked issue is refused before a byte is read", async () => {
    const number = await seedIssue(author);
    await db().issue.updateMany({ where: { number }, data: { locked: true } });
    const bytes = inPieces(Buffer.from("unread"), 6);
    const refused = () => uploadAttachment(author, { issueNumber: number, bytes }, { name: "a.bin" });
    expect([await outcomeOf(refused), bytes.next().done]).toEqual(["forbidden", false]);
  });

  test("an oversized upload leaves nothing, whether or not it declares its size", async () => {
    const before = await rowCounts();
    const size = 3 * MEBIBYTE + 1;
    await expect(upload({ bytes: [noise("big", size)] })).rejects.toThrow("a.bin is over the limit of 3 MB");
    expect(await outcomeOf(() => upload({ bytes: [], declaredSize: size }))).toBe("too-large");
    expect(await rowCounts()).toEqual(before);
  });
});

test.each([
  ["page.png", "<script>alert(1)</script>", "text/plain"],
  ["logo.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>', "text/plain"],
  [
    "shot.txt",
    Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000049444154", "hex"),
    "image/png",
  ],
  ["a.log", gzipSync("text"), "application/octet-stream"],
])("the type of %s is judged by its bytes", async (name, content, mediaType) => {
  expect(await seedFile(author, issueNumber, content, { name })).toMatchObject({ name, mediaType });
});

test("a name loses its folders", async () => {
  expect((await seedFile(author, null, "", { name: "C:\\work/../kernel é.ll" })).name).toBe("kernel é.ll");
});

test("the clean-up takes old drafts, and nothing else", async () => {
  const [old, posted] = [await seedFile(author, null, "old"), await seedFile(author, issueNumber, "posted")];
  await db().attachment.updateMany({ data: { createdAt: new Date(0) } });
  const fresh = await seedFile(author, null, "fresh");
  await deleteAbandonedFiles();
  const outcomes = await Promise.all([old, posted, fresh].map(({ id }) => outcomeOf(() => getAttachment(author, id))));
  expect(outcomes).toEqual(["not-found", "ok", "ok"]);
});

test("a comment can be deleted while its file is being changed", async () => {
  for (let round = 0; round < 10; round++) {
    const { id } = await seedFile(author, null, `round ${round}`);
    const comment = await addComment(author, issueNumber, { body: "", attachments: [{ id }] });
    await Promise.all([
      deleteComment(author, issueNumber, comment.id),
      outcomeOf(() => (round % 2 ? deleteAttachment(author, id) : updateAttachment(author, id, { private: true }))),
    ]);
    expect(await db().attachment.count({ where: { id } })).toBe(0);
  }
});

test("a file that is deleted while it is being read is no failure", async () => {
  const { id } = await upload({ bytes: [noise("fleeting", MEBIBYTE + 1)] });
  const load = chunks.loadChunks;
  vi.spyOn(chunks, "loadChunks").mockImplementationOnce(async function* (...args) {
    await deleteAttachment(author, id);
    yield* load(...args);
  });
  await readAttachment(id);
  expect(await outcomeOf(() => getAttachment(author, id))).toBe("not-found");
});

describe("a file with a secret", () => {
  test("becomes private and stays as it is, and its uploader is told", async () => {
    const file = await seedFile(author, issueNumber, SECRET_LOG);
    expect(file).toMatchObject({ private: true, secrets: ["GitHub token"] });
    expect(await downloaded(file.id)).toBe(sha256(SECRET_LOG));
    expect(await outcomeOf(() => downloadAttachment(stranger, file.id))).toBe("not-found");
  });

  test("stays private when its draft is filed", async () => {
    const { id } = await seedFile(author, null, SECRET_LOG);
    const number = await seedIssue(author, { attachments: [{ id, private: false }] });
    expect(await getAttachment(author, id)).toMatchObject({ issueNumber: number, private: true });
  });

  test("that a person published is not hidden again by a new reading", async () => {
    const { id } = await seedFile(author, await seedIssue(author), SECRET_LOG);
    await updateAttachment(author, id, { private: false });
    await db().attachment.updateMany({ where: { id }, data: { analyzerVersion: 0 } });
    await readAttachment(id);
    expect(await getAttachment(stranger, id)).toMatchObject({ private: false, secrets: [] });
  });
});

// Others wait for a file until it has been read, and so do these tests.
describe("the worker", () => {
  beforeAll(startWorker);

  test("reads the files in an archive", async () => {
    const archive = pack();
    archive.entry({ name: "repro/build.log" }, crashLog({ target: "gfx1201" }));
    archive.entry({ name: "repro/kernel.ll" }, "define void @k() {\n  ret void\n}\n");
    archive.finalize();
    const number = await seedIssue(author);
    const { id } = await seedFile(author, number, gzipSync(await buffer(archive)), { name: "repro.tar.gz" });
    await downloadAttachment(stranger, id);
    expect((await getIssue(author, number)).facts.pass).toBe("Greedy Register Allocator");
    expect((await findIssues(author, "gfx1201 has:reproducer", { limit: 5 })).items).toMatchObject([{ number }]);
  });

  test("finds a secret in an archive before anyone else can download it", async () => {
    const { id } = await seedFile(author, issueNumber, gzipSync(SECRET_LOG), { name: "build.log.gz" });
    expect(await outcomeOf(() => downloadAttachment(stranger, id))).toBe("not-found");
    expect(await getAttachment(author, id)).toMatchObject({ private: true, secrets: ["GitHub token"] });
  });

  test("says that a damaged archive was not read whole", async () => {
    const { id } = await seedFile(author, issueNumber, gzipSync(crashLog()).subarray(0, 60), { name: "cut.gz" });
    await downloadAttachment(stranger, id);
    expect((await getAttachment(author, id)).cutShort).toBe("cut.gz: It is damaged or incomplete.");
  });
});
