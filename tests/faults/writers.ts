import { createHash } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { type Random, seeded } from "@/bench/random";
import { MEBIBYTE } from "@/lib/limits";
import { crashLog } from "@/lib/testing/crash-log";
import { type Answer, PATIENTLY, type Site } from "./site";

/** A write that was answered with 201. */
export interface Acknowledged {
  kind: "issue" | "comment" | "file";
  id: number;
  issue: number;
  /** Of the text or the bytes that were sent. */
  sha256: string;
}

/** Every comment mentions this account. */
export const WATCHER = "watcher";

const WRITERS = 8;
const PAUSE_MS = 400;

export const sha256 = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex");

/** Bytes that no compression shrinks. */
export function noise(seed: string, outputLength: number): Buffer {
  return createHash("shake128", { outputLength }).update(seed).digest();
}

/** Files issues, comments and files at once through REST, and keeps a record of the answers. */
export class Writers {
  readonly acknowledged: Acknowledged[] = [];
  /** Answers other than 201 and 503, with the server's last words. */
  readonly unexpected: (Answer & { log: string[] })[] = [];
  private refused = 0;
  private sent = 0;
  private readonly random: Random;

  constructor(
    private readonly site: Site,
    readonly seed: number,
  ) {
    this.random = seeded(seed);
  }

  /** Keeps writing until `meanwhile` has ended. */
  async during(meanwhile: () => Promise<void>): Promise<void> {
    let isOver = false;
    const writing = Array.from({ length: WRITERS }, async () => {
      while (!isOver) if (!(await this.writeOne())) await delay(PAUSE_MS);
    });
    try {
      await meanwhile();
    } finally {
      isOver = true;
      await Promise.all(writing);
    }
  }

  moreAcknowledged(count: number): Promise<void> {
    return this.untilMore(() => this.acknowledged.length, count);
  }

  moreRefused(count: number): Promise<void> {
    return this.untilMore(() => this.refused, count);
  }

  private async untilMore(tally: () => number, count: number): Promise<void> {
    const [wanted, deadline] = [tally() + count, Date.now() + PATIENTLY.timeout];
    while (tally() < wanted) {
      if (Date.now() > deadline)
        throw new Error(`The answers did not come.\n${this.site.server.output().slice(-3000)}`);
      await delay(10);
    }
  }

  private writeOne(): Promise<boolean> {
    const mark = `mark${++this.sent}`;
    // One of the latest, so that writers meet on an issue.
    const issue = this.acknowledged.at(-1 - this.random.below(4))?.issue;
    const turn = this.sent % 3;
    if (issue === undefined || turn === 0) {
      const body = `${mark}\n${crashLog({ message: `no lane left for ${mark}` })}`;
      return this.send("issue", "POST /issues", { title: mark, body, labels: ["written"] }, body);
    }
    if (turn === 1) {
      const body = `@${WATCHER} ${mark}\n${crashLog({ target: "gfx90a" })}`;
      return this.send("comment", `POST /issues/${issue}/comments`, { body }, body);
    }
    // One file in four has two chunks, and is read by a job.
    const bytes = noise(mark, this.sent % 4 === 3 ? MEBIBYTE + 1000 : 1 + this.random.below(20_000));
    return this.send("file", `POST /issues/${issue}/attachments?name=${mark}`, bytes, bytes);
  }

  private async send(
    kind: Acknowledged["kind"],
    call: string,
    sent: object,
    content: string | Buffer,
  ): Promise<boolean> {
    const answer = await this.site.call(call, sent).catch(() => undefined);
    if (!answer) return false;
    if (answer.status === 201) {
      const id = answer.body.number ?? answer.body.id;
      this.acknowledged.push({ kind, id, issue: Number(call.split("/")[2] ?? id), sha256: sha256(content) });
    } else if (answer.status === 503) this.refused++;
    else this.unexpected.push({ ...answer, log: this.site.server.output().split("\n").slice(-12) });
    return answer.status === 201;
  }
}
