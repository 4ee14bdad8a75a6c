import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { DATABASE_DIR } from "@/lib/db/embedded/layout";
import { beginPost, beginUpload } from "./half-sent";
import type { Place } from "./on-both-databases";
import { PATIENTLY, type Site } from "./site";
import { sha256 } from "./writers";

/** The server is gone afterwards. */
export function stoppingTests(site: Site, place: Place): void {
  test("finishes the report and the upload in flight, and takes no more", async () => {
    const { number } = await site.ok("POST /issues", { title: "Before" });
    const upload = await beginUpload(site, number, "late");
    const report = await beginPost(site, "/issues", '{"title": ');

    // A service manager signals the embedded database too.
    const pids = [site.server.pid, ...(place.isEmbedded ? await site.database.pids() : [])];
    for (const pid of pids) process.kill(pid, "SIGTERM");
    await expect.poll(() => site.call("GET /health").catch(() => "refused"), PATIENTLY).toBe("refused");

    expect(await report.finish('"In flight"}')).toMatchObject({ status: 201, body: { title: "In flight" } });
    const whole = sha256(Buffer.concat([upload.start, Buffer.from("end")]));
    expect(await upload.finish("end")).toMatchObject({ status: 201, body: { sha256: whole, issueNumber: number } });
    expect(await site.server.exited).toBe(0);
    // Postgres removes this file only when it shuts down in order.
    if (place.isEmbedded) expect(existsSync(path.join(place.folder, DATABASE_DIR, "postmaster.pid"))).toBe(false);
  });
}
