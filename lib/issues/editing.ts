import type { Actor } from "@/lib/accounts/actor";
import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import type { IssueChange } from "./changes";
import type { IssuePatch } from "./issue-patch";

export const EDITED_ISSUE = {
  report: { omit: { analysis: true } },
  labels: { select: { label: true } },
  assignments: { select: { user: { select: { id: true, login: true } } } },
  milestone: true,
} satisfies Prisma.IssueInclude;

type Loaded = Prisma.IssueGetPayload<{ include: typeof EDITED_ISSUE }>;

export interface Editing {
  tx: Transaction;
  actor: Actor;
  /** As it was before the patch, and locked. */
  issue: Loaded & { report: NonNullable<Loaded["report"]> };
  patch: IssuePatch;
}

/**
 * Applies one part of a patch. Null means that it changes nothing, which needs no permission:
 * a script may send back the whole issue that it fetched.
 */
export type Edit = (editing: Editing) => Promise<{
  data: Prisma.IssueUncheckedUpdateInput;
  changes: IssueChange[];
} | null>;
