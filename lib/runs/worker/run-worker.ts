import type { FoundToolchains } from "@/lib/compilers/find-toolchains";
import type { Toolchain } from "@/lib/compilers/types";
import { type Poller, poll } from "@/lib/jobs/poll";
import { settings } from "@/lib/settings";
import { claimJob } from "./leases";
import { performJob } from "./perform-job";
import { dropStrandedJobs, needsMetBy, register, signOff, surveyMachine } from "./registration";

export interface RunWorker extends Poller {
  /** Resolves once runs can count on its toolchains. */
  registered: Promise<void>;
}

const SURVEY_MS = 15_000;
const CLAIM_MS = 500;

/** Runs compilers until it is stopped. With ICEBOX_RUN_JOBS=0 it only clears up after other workers. */
export function startRunWorker(onSurvey: (survey: FoundToolchains) => void = () => {}): RunWorker {
  const { runJobs } = settings();
  let toolchains: Toolchain[] = [];
  let announce: () => void;
  const registered = new Promise<void>((resolve) => {
    announce = resolve;
  });

  async function survey(): Promise<boolean> {
    try {
      if (runJobs > 0) {
        const found = await surveyMachine();
        toolchains = found.toolchains;
        await register(found);
        onSurvey(found);
      }
    } finally {
      announce();
    }
    await dropStrandedJobs();
    return false;
  }

  const underWay = new Set<Promise<void>>();
  async function takeJob(stopping: AbortSignal): Promise<boolean> {
    if (underWay.size >= runJobs) await Promise.race(underWay);
    const job = toolchains.length > 0 && !stopping.aborted && (await claimJob(needsMetBy(toolchains)));
    if (!job) return false;
    const work: Promise<void> = performJob(job, toolchains, stopping)
      .catch((error: unknown) => console.error("A run failed, and will be tried again.", error))
      .finally(() => underWay.delete(work));
    underWay.add(work);
    return true;
  }

  const pollers = [
    poll(survey, SURVEY_MS, "The compilers could not be listed."),
    ...(runJobs > 0 ? [poll(takeJob, CLAIM_MS, "No run could be taken up.")] : []),
  ];
  return {
    registered,
    async stop() {
      await Promise.all(pollers.map((poller) => poller.stop()));
      await Promise.all(underWay);
      await signOff().catch((error: unknown) => console.error("The worker could not sign off.", error));
    },
  };
}
