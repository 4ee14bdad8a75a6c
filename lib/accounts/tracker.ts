import { db, type Transaction } from "@/lib/db/client";
import { PREPARED } from "@/lib/db/prepared";
import { createStarterLabels } from "@/lib/labels/starter-labels";
import { createStarterRules } from "@/lib/routing/starter-rules";
import { requireAdmin, requireSignedIn, type Viewer } from "./actor";
import { newSecret } from "./secrets";

export interface TrackerState {
  isSetUp: boolean;
  isPublic: boolean;
}

/** Gives a new database its one tracker row, its labels and its rules, and returns the auth secret. */
export function initialiseTracker(): Promise<string> {
  return db().$transaction(async (tx) => {
    const { count } = await tx.tracker.createMany({ data: { id: 1, authSecret: newSecret() }, skipDuplicates: true });
    if (count > 0) {
      await createStarterLabels(tx);
      await createStarterRules(tx);
    }
    return (await tx.tracker.findFirstOrThrow()).authSecret;
  });
}

export async function getTrackerState(): Promise<TrackerState> {
  const [state] = await db().$queryRaw<[TrackerState]>`${PREPARED}
    SELECT set_up_at IS NOT NULL AS "isSetUp", is_public AS "isPublic" FROM tracker`;
  return state;
}

/** Transactions that call this take turns, with each other and with the filing of issues. */
export async function lockTracker(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM tracker FOR UPDATE`;
}

/** Called once there is an admin. It changes nothing on a tracker that is set up already. */
export async function completeSetUp(tx: Transaction, isPublic: boolean): Promise<void> {
  await tx.tracker.updateMany({ where: { setUpAt: null }, data: { setUpAt: new Date(), isPublic } });
  await tx.accountLink.deleteMany({ where: { purpose: "setup" } });
}

export async function setTrackerPublic(viewer: Viewer, isPublic: boolean): Promise<void> {
  requireAdmin(viewer);
  await db().tracker.updateMany({ data: { isPublic } });
}

/** A private tracker shows a visitor nothing. */
export async function requireReader(viewer: Viewer): Promise<void> {
  if (!viewer && !(await getTrackerState()).isPublic) requireSignedIn(viewer);
}
