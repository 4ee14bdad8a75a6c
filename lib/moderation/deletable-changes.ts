import type { IssueChange } from "@/lib/issues/changes";

/** The timeline entries that quote what someone typed, and so keep a leak after it has been edited out. */
export const DELETABLE_CHANGES: IssueChange["type"][] = ["renamed", "corrected", "linked"];
