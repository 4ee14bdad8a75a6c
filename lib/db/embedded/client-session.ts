import type net from "node:net";
import type { Backend } from "./backend";
import { StatementNames } from "./statement-names";
import { encode, MessageReader, typeOf } from "./wire";

/** A client that goes silent in its turn, such as a suspended command, blocks everyone until it is dropped. */
export const LONGEST_SILENCE_MS = 90_000;

const SYNC: Buffer = encode("S");
const READY_AND_IDLE: Buffer = encode("Z", "I");
const SET_COMPLETED: Buffer = encode("C", "SET\0");
// Fails on purpose: Sync alone would commit the part of a batch that has run.
const ABORT_BATCH: Buffer = encode("E", "abandoned by its client\0", Buffer.alloc(4));
const ENCRYPTION_REQUESTS: number[] = [80877103, 80877104];

/** Serves a client until it leaves. Rejects only if the backend fails. */
export async function serveClient(socket: net.Socket, backend: Backend): Promise<void> {
  const session = new ClientSession(socket, backend);
  const reader = new MessageReader();
  try {
    for await (const chunk of socket) await session.receive(reader.push(chunk));
  } catch (error) {
    const connectionBroke =
      error === socket.errored || (error as NodeJS.ErrnoException).code === "ERR_STREAM_PREMATURE_CLOSE";
    if (!connectionBroke) throw error;
  }
  await session.leave();
}

/** A client has the backend to itself from its first message until it is idle outside a transaction. */
class ClientSession {
  private readonly statements = new StatementNames();
  private releaseTurn?: () => void;
  private silence?: NodeJS.Timeout;
  private changedSettings = false;

  constructor(
    private readonly socket: net.Socket,
    private readonly backend: Backend,
  ) {}

  async receive(messages: Buffer[]): Promise<void> {
    let batch: Buffer[] = [];
    for (const message of messages) {
      const type = typeOf(message);
      if (type === "\0") this.greet(message);
      else if (type === "X") this.socket.end();
      else batch.push(this.statements.qualify(message));

      // A whole query goes to Postgres in one call and comes back in one write.
      if (type === "S" || type === "Q") {
        await this.run(batch, true);
        batch = [];
      }
    }
    if (batch.length > 0) await this.run(batch, false);
  }

  async leave(): Promise<void> {
    clearTimeout(this.silence);
    if (this.releaseTurn) {
      await this.backend.exchange([ABORT_BATCH, SYNC]);
      await this.backend.exchange([encode("Q", "ROLLBACK\0")]);
      await this.endTurn();
    }
    const closes = this.statements.closeMessages();
    if (closes.length > 0) await this.backend.turns.runExclusive(() => this.backend.exchange([...closes, SYNC]));
  }

  private greet(startup: Buffer): void {
    const wantsEncryption = startup.length === 8 && ENCRYPTION_REQUESTS.includes(startup.readUInt32BE(4));
    this.socket.write(wantsEncryption ? "N" : this.backend.greeting);
  }

  private async run(batch: Buffer[], isComplete: boolean): Promise<void> {
    clearTimeout(this.silence);
    this.releaseTurn ??= await this.backend.turns.acquire();
    const reply = await this.backend.exchange(batch);
    if (reply.length > 0 && this.socket.writable) this.socket.write(reply);
    // A row that happens to hold these bytes costs only a needless reset.
    this.changedSettings ||= reply.includes(SET_COMPLETED);

    if (isComplete && reply.subarray(-READY_AND_IDLE.length).equals(READY_AND_IDLE)) await this.endTurn();
    else this.silence = setTimeout(() => this.socket.destroy(), LONGEST_SILENCE_MS);
  }

  private async endTurn(): Promise<void> {
    if (this.changedSettings) await this.backend.exchange([encode("Q", "RESET ALL; RESET ROLE\0")]);
    this.changedSettings = false;
    this.releaseTurn?.();
    this.releaseTurn = undefined;
  }
}
