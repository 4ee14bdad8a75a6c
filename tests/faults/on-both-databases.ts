import { afterAll, beforeAll, describe } from "vitest";
import { makeTemporaryFolder, removeFolder } from "@/lib/testing/temporary-folder";
import type { Environment } from "@/lib/testing/tracker";
import { createEmbedded } from "./embedded-database";
import { createCluster, NO_POSTGRES } from "./postgres-cluster";
import { Site } from "./site";

export interface Place {
  /** It holds the database. */
  folder: string;
  isEmbedded: boolean;
}

interface Options {
  env?: Environment;
  /** Gets the folder while it is empty, and returns what undoes its work. */
  prepare?(folder: string): () => void;
}

if (NO_POSTGRES) process.stderr.write(`Skipped the fault tests on PostgreSQL. ${NO_POSTGRES}\n`);

/** Defines the tests once for each database. They share one server, and run in their order. */
export function onBothDatabases(define: (site: Site, place: Place) => void, { env, prepare }: Options = {}): void {
  for (const isEmbedded of [true, false]) {
    describe.skipIf(!isEmbedded && NO_POSTGRES)(isEmbedded ? "on the embedded database" : "on PostgreSQL", () => {
      const [site, place] = [new Site(), { folder: "", isEmbedded }];
      let undo: (() => void) | undefined;
      beforeAll(async () => {
        place.folder = makeTemporaryFolder();
        undo = prepare?.(place.folder);
        await site.start(await (isEmbedded ? createEmbedded : createCluster)(place.folder), env);
      });
      afterAll(async () => {
        await site.stop();
        undo?.();
        removeFolder(place.folder);
      });
      define(site, place);
    });
  }
}
