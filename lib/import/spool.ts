import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { splitRecords } from "./split-records";

/** Keeps objects for later, outside memory. Its file has no name, so a kill leaves nothing behind. */
export class Spool<Item extends object> {
  private file: FileHandle | undefined;

  async add(item: Item): Promise<void> {
    if (!this.file) {
      const name = path.join(tmpdir(), `icebox-import-${randomUUID()}`);
      this.file = await open(name, "wx+", 0o600);
      await unlink(name);
    }
    await this.file.appendFile(JSON.stringify(item));
  }

  async *drain(): AsyncGenerator<Item> {
    if (!this.file) return;
    for await (const piece of splitRecords(this.file.createReadStream({ start: 0, encoding: "utf8" }))) {
      if ("fault" in piece) throw new Error(`The import's temporary file is damaged: ${piece.fault}`);
      yield piece.value as Item;
    }
  }
}
