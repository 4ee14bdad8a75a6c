import type { PGlite } from "@electric-sql/pglite";
import { Mutex } from "async-mutex";

const PROTOCOL_VERSION = 0x3_0000;

/** The one Postgres session that PGlite has. Whoever uses it holds `turns`. */
export class Backend {
  readonly turns: Mutex = new Mutex();
  /** The answer to a start-up message: the same for all, so that no client's options reach another. */
  readonly greeting: Buffer;

  constructor(readonly pglite: PGlite) {
    const startup = Buffer.concat([Buffer.alloc(8), Buffer.from("user\0postgres\0database\0postgres\0\0")]);
    startup.writeUInt32BE(startup.length, 0);
    startup.writeUInt32BE(PROTOCOL_VERSION, 4);
    this.greeting = Buffer.from(pglite.execProtocolRawSync(startup));
  }

  async exchange(messages: Buffer[]): Promise<Buffer> {
    const parts: Buffer[] = [];
    await this.pglite.execProtocolRawStream(Buffer.concat(messages), {
      syncToFs: false,
      // The bytes are a view of Postgres's own buffer, so they are copied.
      onRawData: (bytes: Uint8Array): number => parts.push(Buffer.from(bytes)),
    });
    return Buffer.concat(parts);
  }

  /** Keeps the turn for good. */
  async close(): Promise<void> {
    await this.turns.acquire();
    await this.pglite.close();
  }
}
