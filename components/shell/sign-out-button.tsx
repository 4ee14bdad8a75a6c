import { type ReactNode, useState } from "react";
import { signOutAction } from "@/app/(account)/actions";
import { ConfirmButton } from "@/components/ui/dialog";
import { FailureNotice } from "@/components/ui/notice";
import { clearOwnStorage, countDrafts } from "@/components/ui/own-storage";
import { useAction } from "@/components/ui/use-action";
import type { Result } from "@/lib/result";

const LABEL = (
  <>
    <i className="icon lucide--log-out" /> Sign out
  </>
);

/** A draft may be confidential, so it must not wait in the browser for whoever sits down next. */
export function SignOutButton({ userId }: { userId: number }): ReactNode {
  const { run, failure } = useAction();
  const [drafts] = useState(() => countDrafts(userId));

  async function signOut(): Promise<Result> {
    const result = await signOutAction();
    if (result.ok) {
      clearOwnStorage(userId);
      location.assign("/sign-in");
    }
    return result;
  }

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
