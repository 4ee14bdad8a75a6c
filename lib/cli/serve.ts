import { createSetUpLink } from "@/lib/accounts/links";
import { initialiseTracker } from "@/lib/accounts/tracker";
import { closeQueue, openQueue } from "@/lib/jobs/open-queue";
import type { Poller } from "@/lib/jobs/poll";
import { startWorker } from "@/lib/jobs/worker";
import { startDispatcher } from "@/lib/notifications/dispatcher";
import { type RunWorker, startRunWorker } from "@/lib/runs/worker/run-worker";
import { serve } from "@/lib/server/serve";
import { settings } from "@/lib/settings";
import { requireToolchainFolders } from "./require-toolchain-folders";

export function serveCommand(): Promise<void> {
  requireToolchainFolders();
  const { url } = settings();
  let setUpLink: string | null = null;
  let dispatcher: Poller | undefined;
  let runWorker: RunWorker | undefined;
  return serve({
    async onDatabaseReady() {
      process.env.AUTH_SECRET = await initialiseTracker();
      process.env.AUTH_URL = url;
      setUpLink = await createSetUpLink();
      await openQueue({ supervise: true });
      await startWorker();
      dispatcher = startDispatcher();
      runWorker = startRunWorker();
    },
    async onListening() {
      await runWorker?.registered;
      const setUp = setUpLink ? `\n\nOpen this one-time link to create the admin account:\n\n  ${setUpLink}\n` : "";
      process.stdout.write(`Icebox is running at ${url}${setUp}\n`);
    },
    async onStopping() {
      await runWorker?.stop();
      await dispatcher?.stop();
      await closeQueue();
    },
  });
}
