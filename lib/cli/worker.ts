import { Refusal } from "@/lib/errors";
import { closeQueue, openQueue } from "@/lib/jobs/open-queue";
import { logConsole, openLog } from "@/lib/log/log";
import { startRunWorker } from "@/lib/runs/worker/run-worker";
import { stopSignal } from "@/lib/server/stop-signal";
import { settings } from "@/lib/settings";
import { formatSurvey } from "./format-survey";
import { requireToolchainFolders } from "./require-toolchain-folders";
import { withTracker } from "./with-tracker";

export function workerCommand(): Promise<void> {
  if (settings().runJobs === 0) throw new Refusal("invalid", "ICEBOX_RUN_JOBS is 0, so this worker would run nothing.");
  requireToolchainFolders();
  return withTracker(async () => {
    const stopped = stopSignal();
    await openQueue({ supervise: false });
    if (!settings().databaseUrl) console.log(`DATABASE_URL is not set, so this works for ${settings().dataDir}.`);
    logConsole(openLog(settings()));
    let printed = "";
    const worker = startRunWorker((survey) => {
      const text = formatSurvey(survey);
      if (text !== printed) process.stdout.write(`${text}\n`);
      printed = text;
    });
    await stopped;
    await worker.stop();
    await closeQueue();
  });
}
