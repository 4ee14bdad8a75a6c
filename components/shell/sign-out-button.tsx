import { type ReactNode, useState } from "react";
import { ConfirmButton } from "@/components/ui/dialog";
import { FailureNotice } from "@/components/ui/notice";
import { countDrafts } from "@/components/ui/own-storage";
import { useAction } from "@/components/ui/use-action";
import type { Result } from "@/lib/result";

const LABEL = (
  <>
    <i className="icon lucide--log-out" /> Sign out
  </>
);

/** It asks first if that would discard a draft. */
export function SignOutButton({ userId, signOut }: { userId: number; signOut(): Promise<Result> }): ReactNode {
  const { run, failure } = useAction();
  const [drafts] = useState(() => countDrafts(userId));

  if (drafts > 0) {
    return (
      <ConfirmButton
        label={LABEL}
        className="menu-item"
        title="Sign out?"
        submit="Discard and sign out"
        action={signOut}
      >
        This browser holds {drafts === 1 ? "a draft" : `${drafts} drafts`} that you have not sent. Signing out discards{" "}
        {drafts === 1 ? "it" : "them"}.
      </ConfirmButton>
    );
  }
  return (
    <>
      <button type="button" className="menu-item" onClick={() => run(signOut)}>
        {LABEL}
      </button>
      <FailureNotice failure={failure} />
    </>
  );
}
