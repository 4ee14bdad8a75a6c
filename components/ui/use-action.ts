import { startTransition, useRef, useState, useTransition } from "react";
import type { Failure, Result } from "@/lib/result";
import { callAction } from "./call-action";

export interface Action {
  /** Ignored while an earlier call is under way, so that a double click acts once. */
  run<Value>(call: () => Promise<Result<Value>>, onSuccess?: (value: Value) => void): void;
  isPending: boolean;
  failure: Failure | null;
  dismiss(): void;
}

export function useAction(): Action {
  const [isPending, start] = useTransition();
  const [failure, setFailure] = useState<Failure | null>(null);
  const isRunning = useRef(false);

  function run<Value>(call: () => Promise<Result<Value>>, onSuccess?: (value: Value) => void): void {
    if (isRunning.current) return;
    isRunning.current = true;
    setFailure(null);
    start(async () => {
      const result = await callAction(call);
      isRunning.current = false;
      // In the transition, so that it shows together with the refreshed page.
      startTransition(() => (result.ok ? onSuccess?.(result.value) : setFailure(result)));
    });
  }

  return { run, isPending, failure, dismiss: () => setFailure(null) };
}
