import { type ReactNode, useState } from "react";
import { CancelButton } from "@/components/ui/dialog";
import { Choice, Field } from "@/components/ui/field";
import { ActionForm } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { CLOSE_REASON_LABELS, CLOSE_REASONS, type CloseReason } from "@/lib/issues/close-reasons";
import type { IssueHead } from "@/lib/issues/issue-columns";
import type { Fields, Result } from "@/lib/result";
import { FixedInFields, fixedInFrom } from "./fixed-in";
import { typedIssueNumber } from "./typed-issue-number";

const HINTS: Record<CloseReason, string> = {
  fixed: "A change to the compiler made it go away.",
  duplicate: "Another issue is about the same bug.",
  "not-reproducible": "It does not happen when it is tried again.",
  invalid: "It is not a compiler bug.",
  "wont-fix": "It is real, and will stay.",
};

export interface StatePatch {
  state: "open" | "closed";
  stateReason?: CloseReason;
}

interface Props {
  issue: IssueHead;
  notRetested: string[];
  canSetFixedIn: boolean;
  firstReason?: CloseReason;
  close(patch: StatePatch): Promise<Result<unknown>>;
  onDone(): void;
}

export function CloseForm({
  issue,
  notRetested,
  canSetFixedIn,
  firstReason = "fixed",
  close,
  onDone,
}: Props): ReactNode {
  const [reason, setReason] = useState(firstReason);
  const asksFixedIn = reason === "fixed" && canSetFixedIn;

  async function send(fields: Fields): Promise<Result<unknown>> {
    const duplicateOf = reason === "duplicate" ? typedIssueNumber(fields.original ?? "", location.origin) : undefined;
    if (duplicateOf === null)
      return { ok: false, code: "invalid", message: "Give the number or the address of an issue in this tracker." };
    return close({
      state: "closed",
      stateReason: reason,
      ...(duplicateOf !== undefined && { duplicateOf }),
      ...(asksFixedIn && { fixedIn: fixedInFrom(fields) }),
    });
  }

  return (
    <ActionForm
      action={send}
      onDone={onDone}
      submit={`Close as ${CLOSE_REASON_LABELS[reason].toLowerCase()}`}
      buttons={<CancelButton />}
    >
      <fieldset aria-label="Reason" className="flex flex-col gap-2">
        {CLOSE_REASONS.map((choice) => (
          <Choice
            key={choice}
            type="radio"
            name="reason"
            label={CLOSE_REASON_LABELS[choice]}
            hint={HINTS[choice]}
            checked={reason === choice}
            onChange={() => setReason(choice)}
          />
        ))}
      </fieldset>
      {asksFixedIn && <FixedInFields fixedIn={issue.fixedIn} />}
      {reason === "not-reproducible" && notRetested.length > 0 && (
        <Notice tone="warning">
          It failed here, and nobody has seen it work since:
          <ul aria-label="Not retested" className="mt-1 list-disc pl-4">
            {notRetested.map((combination) => (
              <li key={combination}>{combination}</li>
            ))}
          </ul>
        </Notice>
      )}
      {reason === "duplicate" && (
        <Field
          label="Duplicate of"
          name="original"
          required
          autoFocus={firstReason === "duplicate"}
          placeholder="Its number or address"
        />
      )}
    </ActionForm>
  );
}
