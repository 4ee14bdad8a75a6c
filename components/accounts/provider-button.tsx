"use client";

import type { ReactNode } from "react";
import { startOutsideSignIn } from "@/app/(account)/actions";
import { FailureNotice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";

interface Props {
  provider: { id: string; name: string };
  verb?: string;
  next?: string;
  invitation?: string;
}

export function ProviderButton({ provider, verb = "Continue with", next, invitation }: Props): ReactNode {
  const { run, isPending, failure } = useAction();
  const start = (): void =>
    run(
      () => startOutsideSignIn(provider.id, { next, invitation }),
      (address) => location.assign(address),
    );
  return (
    <>
      <button type="button" className="button" disabled={isPending} onClick={start}>
        {verb} {provider.name}
      </button>
      <FailureNotice failure={failure} />
    </>
  );
}
