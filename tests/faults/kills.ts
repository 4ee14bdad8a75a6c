import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { seeded } from "@/bench/random";
import { type CHECKS, findDamage } from "./find-damage";
import { beginUpload, expectCleanUp, NOTHING, remnants } from "./half-sent";
import type { Place } from "./on-both-databases";
import type { Site } from "./site";
import { sha256, type Writers } from "./writers";

const VICTIMS = ["database", "both", "server"];

/** What each check must notice. */
const DAMAGE: Record<keyof typeof CHECKS, string> = {
  "lost issue": "UPDATE reports SET body = left(body, -1)",
  "lost comment": "DELETE FROM comments",
  "lost file": "UPDATE attachments SET issue_number = NULL",
  "id given twice": "SELECT",
  "gap in the numbers": "UPDATE tracker SET last_issue_number = last_issue_number + 1",
  "number ahead of its counter": "UPDATE tracker SET last_issue_number = last_issue_number - 1",
  "issue without its report": "DELETE FROM reports WHERE issue_number = 1",
  "issue without its facts": "UPDATE issues SET targets = '{}' WHERE number = 1",
  "issue without its sighting": "DELETE FROM sightings WHERE issue_number = 1",
  "issue without its signature": "DELETE FROM issue_signatures WHERE issue_number = 1",
  "issue without its search rows": "DELETE FROM search_texts WHERE issue_number = 1 AND field = 'body'",
  "issue without its label": "DELETE FROM issue_labels WHERE issue_number = 1",
  "issue without its event": "DELETE FROM events WHERE issue_number = 1",
  "wrong comment count": "UPDATE issues SET comment_count = comment_count + 1 WHERE number = 1",
  "wrong failure count": "UPDATE issues SET failure_count = 0 WHERE number = 1",
  "comment without its search rows": "DELETE FROM search_texts WHERE comment_id = (SELECT min(id) FROM comments)",
  "comment without its sighting": "DELETE FROM sightings WHERE comment_id = (SELECT min(id) FROM comments)",
  "comment that nobody will hear of": "DELETE FROM notifications; UPDATE activities SET pending = false",
  "file with wrong bytes": "DELETE FROM attachment_parts WHERE position = 0",
  "file without its event": "DELETE FROM events WHERE change ->> 'type' = 'attached'",
  "event without its file": "DELETE FROM attachments",
  "file that will never be read": "UPDATE attachments SET contents = NULL; DELETE FROM pgboss.job",
  "chunk of no file": "INSERT INTO chunks VALUES ('none', '')",
};

function killAll(pids: number[]): void {
  for (const pid of pids) {
    try {
      process.kill(pid, "SIGKILL");
    } catch (error) {
      // One of PostgreSQL's may have ended since it was listed.
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }
}

export function killTests(site: Site, place: Place, writers: Writers, rounds: number): void {
  const options = { timeout: rounds * 60_000 };

  test(`${rounds} rounds under writes lose nothing, and leave no half`, options, async () => {
    const { database } = site;
    const random = seeded(writers.seed);
    const recoveries: number[] = [];

    for (let round = 0; round < rounds; round++) {
      const victim = VICTIMS[round % VICTIMS.length];
      const hashedUpTo = writers.acknowledged.findLast(({ kind }) => kind === "file")?.id;
      await writers.during(async () => {
        await writers.moreAcknowledged(10 + random.below(30));
        const upload = await beginUpload(site, 1, `round-${round}`);
        const pids = victim === "server" ? [] : await database.pids();
        await delay(random.below(50));
        killAll(victim === "database" ? pids : [site.server.pid, ...pids]);
        const killedAt = Date.now();
        await database.revive();
        if (victim !== "database") await site.restart();
        await site.whenHealthy();
        recoveries.push(Date.now() - killedAt);
        upload.drop();
      });
      if (victim === "database" && place.isEmbedded)
        expect(site.server.output()).toContain("The embedded database stopped unexpectedly");
      const context = `Round ${round + 1} of seed ${writers.seed}, ${victim} killed`;
      expect(writers.unexpected, context).toEqual([]);
      expect(await findDamage(site, writers.acknowledged, hashedUpTo), context).toEqual({});
    }

    expect(await findDamage(site, writers.acknowledged)).toEqual({});
    const [issues, comments, files] = ["issue", "comment", "file"].map((kind) =>
      writers.acknowledged.filter((write) => write.kind === kind),
    );
    for (const file of files) {
      const response = await site.fetch(`/attachments/${file.id}/raw`);
      expect(sha256(Buffer.from(await response.arrayBuffer()))).toBe(file.sha256);
    }
    const [stored] = await site.query(`
      SELECT (SELECT count(*) FROM issues)::int AS issues,
        ((SELECT count(*) FROM comments) + (SELECT count(sha256) FROM attachments))::int AS others`);
    expect((await site.ok("GET /issues?q=target:gfx942+lane")).total).toBe(stored.issues);

    recoveries.sort((a, b) => a - b);
    process.stderr.write(
      `Acknowledged: ${issues.length} issues, ${comments.length} comments, ${files.length} files. ` +
        `Stored whole but not acknowledged: ${stored.issues + stored.others - writers.acknowledged.length}. ` +
        `Healthy again after ${recoveries[rounds >> 1]} ms (median), at most ${recoveries.at(-1)} ms.\n`,
    );
  });

  test("what killed uploads left behind goes with the clean-up, and nothing else", options, async () => {
    expect(await remnants(site)).not.toEqual(NOTHING);
    await expectCleanUp(site);
    expect(await findDamage(site, writers.acknowledged)).toEqual({});
  });

  test("each check notices its damage", options, async () => {
    const twice = [...writers.acknowledged, writers.acknowledged[0]];
    await site.database.connected(async (client) => {
      const query = async (sql: string, values?: unknown[]) => (await client.query(sql, values)).rows;
      for (const [name, damage] of Object.entries(DAMAGE)) {
        await client.query(`BEGIN; ${damage}`);
        const acknowledged = name === "id given twice" ? twice : writers.acknowledged;
        const afterFile = name === "file with wrong bytes" ? 0 : 2 ** 30;
        expect(await findDamage({ query }, acknowledged, afterFile)).toHaveProperty([name]);
        await client.query("ROLLBACK");
      }
    });
  });
}
