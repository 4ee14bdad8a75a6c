import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { compilersForTests } from "@/lib/compilers/testing";
import { MEBIBYTE } from "@/lib/limits";
import { crashLog } from "@/lib/testing/crash-log";
import { reproducer } from "@/lib/testing/reproducer";
import { findDamage } from "./find-damage";
import { beginUpload, expectCleanUp } from "./half-sent";
import type { Place } from "./on-both-databases";
import { type Answer, PATIENTLY, type Site } from "./site";
import { fillDisk } from "./small-disk";
import { noise, type Writers } from "./writers";

const UNREACHABLE = "The database cannot be reached.";
const DISK_FULL = "The database's disk is full.";

/** As if the log's current file had been written to its end. */
const FINISH_LOG_FILE = "SELECT pg_logical_emit_message(true, '', ''), pg_switch_wal()";

const { skipReason: noCompilers } = await compilersForTests("runs after an outage");

function refusal(cause: string): Answer {
  return { status: 503, body: { error: { code: "unavailable", message: expect.stringContaining(cause) } } };
}

export function outageTests(site: Site, place: Place, writers: Writers, noSmallDisk: string | null): void {
  async function expectRecovery(): Promise<void> {
    await site.database.revive();
    await site.whenHealthy();
    await writers.during(() => writers.moreAcknowledged(3));
    expect(site.server.hasEnded()).toBe(false);
    expect(writers.unexpected).toEqual([]);
    expect(await findDamage(site, writers.acknowledged)).toEqual({});
  }

  if (!place.isEmbedded) {
    test("a job that a restart cuts off is done again at once", async () => {
      const cutJobs = () => site.query("SELECT state FROM pgboss.job WHERE data ? 'cut'");
      await site.database.connected(async (client) => {
        await client.query("BEGIN; LOCK idempotency_keys");
        await site.query(`INSERT INTO pgboss.job (name, data, retry_limit) VALUES ('clean-up', '{"cut": true}', 1)`);
        await expect.poll(cutJobs, PATIENTLY).toEqual([{ state: "active" }]);
        await site.database.stop("immediate");
      });
      await expect.poll(site.server.output, PATIENTLY).toContain("Job clean-up failed.");
      await expectRecovery();
      await expect.poll(cutJobs, PATIENTLY).toEqual([{ state: "completed" }]);
    });

    test.each(["fast", "immediate"] as const)("a shutdown (%s) is told to users, and passes", async (mode) => {
      const upload = await beginUpload(site, 1, mode);
      await writers.during(async () => {
        await writers.moreAcknowledged(5);
        await site.database.stop(mode);
      });
      expect(await upload.finish("end")).toEqual(refusal(UNREACHABLE));
      for (const call of ["GET /health", "GET /issues", "GET /issues/1"])
        expect(await site.call(call)).toEqual(refusal(UNREACHABLE));
      expect(await site.call("POST /issues", { title: "Meanwhile" })).toEqual(refusal(UNREACHABLE));
      await expectRecovery();
    });
  }

  test.skipIf(noSmallDisk)("with no room for a table, writes are refused and reads go on", async () => {
    // The log has a whole file ahead of it.
    for (const sql of [FINISH_LOG_FILE, "CHECKPOINT"]) await site.query(sql);
    const makeRoom = fillDisk(place.folder);
    onTestFinished(makeRoom);
    // The first may fit where rows were deleted.
    let files = 0;
    const upload = () => site.call("POST /issues/1/attachments?name=a", noise(`file ${++files}`, MEBIBYTE));
    await expect.poll(upload, PATIENTLY).toEqual(refusal(DISK_FULL));
    await writers.during(() => writers.moreRefused(5));
    expect((await site.call("GET /issues/1")).status).toBe(200);
    makeRoom();
    await expectRecovery();
  });

  test.skipIf(noSmallDisk)("with no room for the log, the database stops, and the server waits for it", async () => {
    const makeRoom = fillDisk(place.folder);
    onTestFinished(makeRoom);
    await expect.poll(() => site.query(FINISH_LOG_FILE).catch(() => "stopped"), PATIENTLY).toBe("stopped");
    // PostgreSQL may run on another machine, whose disk Icebox cannot see.
    const cause = place.isEmbedded ? DISK_FULL : UNREACHABLE;
    if (place.isEmbedded) await expect.poll(site.server.output, PATIENTLY).toContain("Its disk is full.");
    await expect.poll(() => site.call("POST /issues", { title: "Meanwhile" }), PATIENTLY).toEqual(refusal(cause));
    expect(await site.call("GET /health")).toEqual(refusal(cause));
    makeRoom();
    await expectRecovery();
  });

  test("afterwards, jobs are done and people are notified", async () => {
    const [newcomer] = await site.addAdmins(["newcomer"]);
    const { number } = await site.ok("POST /issues", { title: "Afterwards", body: "@newcomer" });
    await site.ok(`POST /issues/${number}/attachments?name=build.log.gz`, gzipSync(crashLog()));
    await expect
      .poll(async () => (await site.ok(`GET /issues/${number}`)).facts.targets, PATIENTLY)
      .toEqual(["gfx942"]);
    await expect
      .poll(async () => (await site.ok("GET /notifications", undefined, newcomer)).items, PATIENTLY)
      .toContainEqual(expect.objectContaining({ number }));
    await expectCleanUp(site);
  });

  test.skipIf(noCompilers)("afterwards, reproducers are run", async () => {
    const { id: attachmentId } = await site.ok(
      "POST /issues/1/attachments?name=scale.ll",
      Buffer.from(reproducer("scale.ll")),
    );
    const { id } = await site.ok("POST /issues/1/runs", { attachmentId, targets: ["gfx90a"] });
    await expect.poll(async () => (await site.ok(`GET /runs/${id}`)).state, PATIENTLY).toBe("done");
  });
}
