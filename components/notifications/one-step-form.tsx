"use client";

import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { Form } from "@/components/ui/form";
import { FailureNotice, Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Result } from "@/lib/result";

interface Props {
  action(): Promise<Result>;
  submit: string;
  done: string;
  quiet?: boolean;
}

/** One button, which gives way to the word that it has worked. */
export function OneStepForm({ action, submit, done, quiet }: Props): ReactNode {
  const [isDone, setDone] = useState(false);
  const { run, isPending, failure } = useAction();
  if (isDone) return <Notice tone="success">{done}</Notice>;
  return (
    <Form onSend={() => run(action, () => setDone(true))} className="flex flex-col gap-3">
      <FailureNotice failure={failure} />
      <button type="submit" disabled={isPending} className={clsx("button", !quiet && "button-primary")}>
        {submit}
      </button>
    </Form>
  );
}
