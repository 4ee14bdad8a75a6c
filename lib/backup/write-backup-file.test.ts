import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeTemporaryFolder, removeFolder } from "@/lib/testing/temporary-folder";
import { writeBackupFile } from "./write-backup-file";

test("a backup that fails before a slow disk has made its file leaves none", async () => {
  const folder = makeTemporaryFolder();
  onTestFinished(() => removeFolder(folder));
  const { open } = fs;
  const slowOpen = vi.spyOn(fs, "open").mockImplementation((...args) => void setTimeout(() => open(...args), 50));
  const close = vi.spyOn(fs, "close");
  onTestFinished(() => void vi.restoreAllMocks());
  const failing = { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error("no tracker")) }) };

  await expect(writeBackupFile(path.join(folder, "a"), failing)).rejects.toThrow("no tracker");
  await expect.poll(() => close.mock.calls.length).toBe(1);
  expect([slowOpen.mock.calls.length, fs.readdirSync(folder)]).toEqual([1, []]);
});
