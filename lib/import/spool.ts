import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

/** Keeps objects for later, outside memory. Its file has no name, so a kill leaves nothing behind. */
export class Spool<Item extends object> {
  private file: FileHandle | undefined;
  private readonly sizes: number[] = [];

  async add(item: Item): Promise<void> {
    if (!this.file) {
      const name = path.join(tmpdir(), `icebox-import-${randomUUID()}`);
      this.file = await open(name, "wx+", 0o600);
      await unlink(name);
    }
    const bytes = Buffer.from(JSON.stringify(item));
    await this.file.appendFile(bytes);
    this.sizes.push(bytes.length);
  }

  async *drain(): AsyncGenerator<Item> {
    if (!this.file) return;
    let position = 0;
    try {
      for (const size of this.sizes) {
        const { buffer } = await this.file.read(Buffer.alloc(size), 0, size, position);
        position += size;
        yield JSON.parse(buffer.toString());
      }
    } finally {
      await this.file.close();
    }
  }
}
