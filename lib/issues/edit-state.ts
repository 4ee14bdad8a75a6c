import { requireMaintainer, requireOwnerOrMaintainer } from "@/lib/accounts/actor";
import { rocmKey } from "@/lib/catalog/rocm-versions";
import { pairOf } from "@/lib/duplicates/distinct-pairs";
import { Refusal } from "@/lib/errors";
import type { CloseReason } from "./close-reasons";
import type { Edit, Editing } from "./editing";
import { visibleIssues } from "./visibility";

interface State {
  state: "open" | "closed";
  stateReason: CloseReason | null;
  duplicateOf: number | null;
}

/** Naming a reason or an original closes the issue, and what the patch leaves out follows from the rest. */
function wantedState({ issue, patch }: Editing): State {
  const dropsOriginal = patch.duplicateOf === null && issue.duplicateOf !== null;
  const state =
    patch.state ?? (patch.stateReason || patch.duplicateOf ? "closed" : dropsOriginal ? "open" : issue.state);
  if (state === "open") {
    if (issue.state === "open" && (patch.stateReason || patch.duplicateOf)) {
      throw new Refusal("invalid", "An open issue has no stateReason or duplicateOf. Set state to closed.");
    }
    return { state, stateReason: null, duplicateOf: null };
  }
  const namesOriginal = Boolean(patch.duplicateOf) && patch.duplicateOf !== issue.duplicateOf;
  const stateReason =
    patch.stateReason ?? (namesOriginal ? "duplicate" : (issue.stateReason as CloseReason | null)) ?? "fixed";
  if (stateReason !== "duplicate") {
    if (namesOriginal) throw new Refusal("invalid", "Only an issue closed as a duplicate has a duplicateOf.");
    return { state, stateReason, duplicateOf: null };
  }
  const duplicateOf = patch.duplicateOf ?? issue.duplicateOf;
  if (duplicateOf === null && issue.stateReason !== "duplicate") {
    throw new Refusal("invalid", "Say which issue this one duplicates.");
  }
  return { state, stateReason, duplicateOf };
}

async function checkOriginal({ tx, actor, issue }: Editing, original: number): Promise<void> {
  const chain = await tx.$queryRaw<{ number: number }[]>`
    WITH RECURSIVE chain AS (
      SELECT i.number, i.duplicate_of FROM issues i WHERE i.number = ${original} AND ${visibleIssues(actor)}
      UNION SELECT i.number, i.duplicate_of FROM issues i JOIN chain ON i.number = chain.duplicate_of
    )
    SELECT number FROM chain`;
  if (chain.length === 0) throw new Refusal("invalid", `There is no issue #${original} for this one to duplicate.`);
  if (original === issue.number) throw new Refusal("invalid", "An issue cannot be a duplicate of itself.");
  if (chain.some(({ number }) => number === issue.number)) {
    throw new Refusal("conflict", `#${original} is a duplicate of this issue already. Reopen it first.`);
  }
}

export const editState: Edit = async (editing) => {
  const { actor, issue } = editing;
  const wanted = wantedState(editing);
  const { state, stateReason, duplicateOf } = wanted;
  if (state === issue.state && stateReason === issue.stateReason && duplicateOf === issue.duplicateOf) return null;
  requireOwnerOrMaintainer(actor, issue.authorId, "close or reopen an issue");
  if (duplicateOf !== null) {
    await checkOriginal(editing, duplicateOf);
    await editing.tx.notDuplicate.deleteMany({ where: pairOf(issue.number, duplicateOf) });
  }
  return {
    data: { ...wanted, closedAt: state === "open" ? null : (issue.closedAt ?? new Date()) },
    changes: [stateReason ? { type: "closed", reason: stateReason, duplicateOf } : { type: "reopened" }],
  };
};

export const editFixedIn: Edit = async ({ actor, issue, patch }) => {
  if (patch.fixedIn === undefined) return null;
  const { rocm = null, llvm = null, commit = null } = patch.fixedIn ?? {};
  if (rocm === issue.fixedInRocm && llvm === issue.fixedInLlvm && commit === issue.fixedInCommit) return null;
  requireMaintainer(actor, "say where an issue is fixed");
  return {
    data: { fixedInRocm: rocm, fixedInRocmKey: rocm ? rocmKey(rocm) : null, fixedInLlvm: llvm, fixedInCommit: commit },
    changes: [{ type: "fixed-in", fixedIn: rocm || llvm || commit ? { rocm, llvm, commit } : null }],
  };
};
