import { unsafeLoadDemo } from "@/lib/demo/load-demo";
import { closeQueue, openQueue } from "@/lib/jobs/open-queue";
import { withTracker } from "./with-tracker";

export function demoCommand(): Promise<void> {
  return withTracker(async () => {
    await openQueue({ supervise: false });
    try {
      console.log(`Loaded ${await unsafeLoadDemo()} sample issues.`);
    } finally {
      await closeQueue();
    }
  });
}
