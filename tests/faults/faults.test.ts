// One file, so that all of these share a server. FAULT_ROUNDS sets how many kills it gets, and FAULT_SEED when.
import { beforeAll, describe } from "vitest";
import { brokenUploadTests } from "./broken-uploads";
import { concurrentWriterTests } from "./concurrent-writers";
import { killTests } from "./kills";
import { onBothDatabases } from "./on-both-databases";
import { outageTests } from "./outages";
import { mountSmallDisk, whyNoSmallDisk } from "./small-disk";
import { stoppingTests } from "./stopping";
import { WATCHER, Writers } from "./writers";

const { FAULT_ROUNDS, FAULT_SEED } = process.env;

const noSmallDisk = FAULT_ROUNDS ? "With FAULT_ROUNDS, the databases are on the real disk." : whyNoSmallDisk();
if (noSmallDisk) process.stderr.write(`Skipped the tests of a full disk. ${noSmallDisk}\n`);

onBothDatabases(
  (site, place) => {
    const writers = new Writers(site, Number(FAULT_SEED ?? 1));
    beforeAll(() => site.addAdmins([WATCHER]));
    // These two come first, since their checks know only what the writers send.
    describe("kill -9", () => killTests(site, place, writers, Number(FAULT_ROUNDS ?? 2)));
    describe("an outage", () => outageTests(site, place, writers, noSmallDisk));
    describe("32 writers at once", () => concurrentWriterTests(site));
    describe("a broken upload", () => brokenUploadTests(site));
    describe("SIGTERM", () => stoppingTests(site, place));
  },
  { env: { ICEBOX_MAX_UPLOAD_MB: "2", ICEBOX_RUN_JOBS: "1" }, prepare: noSmallDisk ? undefined : mountSmallDisk },
);
