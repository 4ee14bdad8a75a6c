"use client";

import type { ComponentProps, ReactNode } from "react";
import type { Result } from "@/lib/result";
import { Dialog } from "./dialog";
import { FailureNotice } from "./notice";
import { useAction } from "./use-action";

type Props = Omit<ComponentProps<"button">, "onClick"> & { action(): Promise<Result<unknown>> };

/** For places with no room for a message: a refusal opens a dialog. */
export function ActionButton({ action, className = "button-quiet", ...button }: Props): ReactNode {
  const { run, isPending, failure, dismiss } = useAction();
  return (
    <>
      <button type="button" disabled={isPending} className={className} onClick={() => run(action)} {...button} />
      {failure && (
        <Dialog title="That did not work" onClose={dismiss}>
          <FailureNotice failure={failure} />
        </Dialog>
      )}
    </>
  );
}
